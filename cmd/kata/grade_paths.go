package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/address"
	"example.com/inflight/internal/batch"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/term"
)

// findSubmissions lists what a call asks to have graded. A missing path is an
// error only if nothing else is left, so that it stops no other submission.
func findSubmissions(kata grader.Kata, paths, inboxes []string) ([]batch.Entry, error) {
	if len(paths) == 0 && len(inboxes) == 0 {
		own, err := ownSubmission(kata)
		if err != nil {
			return nil, err
		}
		paths = []string{own}
	}
	var entries []batch.Entry
	for i, path := range paths {
		if path == address.Stdin && slices.Contains(paths[:i], path) {
			return nil, errors.New("standard input holds one submission, so give - only once")
		}
		entries = append(entries, batch.Entry{Path: path})
	}
	for _, dir := range inboxes {
		if dir == address.Stdin {
			return nil, errors.New("--each cannot read standard input; save the archive to a file, and name that")
		}
		inbox, err := batch.Each(dir)
		if err != nil {
			return nil, fmt.Errorf("--each needs a folder or an archive of submissions: %s", plain.Line(err.Error()))
		}
		entries = append(entries, inbox...)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("there is nothing to grade: %q is empty", inboxes[0])
	}
	if !slices.ContainsFunc(entries, isPresent) {
		return nil, noSuchSubmission(entries[0].Path)
	}
	return entries, nil
}

func isPresent(entry batch.Entry) bool {
	onDisk, _ := address.Split(entry.Path)
	_, err := os.Lstat(onDisk)
	return entry.Path == address.Stdin || !errors.Is(err, fs.ErrNotExist)
}

// noSuchSubmission is the error for a path that is not present.
func noSuchSubmission(path string) error {
	if address.IsRemote(path) {
		return fmt.Errorf("%q is on another machine, and kata fetches nothing; clone it, and give its folder", path)
	}
	return fmt.Errorf("there is no file or folder %q", path)
}

// ownSubmission is the workspace's folder for a kata, as seen from the current folder.
func ownSubmission(kata grader.Kata) (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	space, err := findWorkspace()
	if err != nil {
		return "", fmt.Errorf("%w\nTo grade other code, give its path: kata grade %s PATH", err, term.Arg(kata))
	}
	if err := space.AddIfNew(kata); err != nil {
		return "", err
	}
	return filepath.Rel(here, space.KataDir(kata))
}

// firstForeign finds a submission that is not the user's own. Only katas/, hunts/ and
// solutions/ count as that: a candidate's code may well be saved beside them.
func firstForeign(entries []batch.Entry) (path string, found bool) {
	space, err := findWorkspace()
	for _, entry := range entries {
		within := func(folder string) bool { return batch.Within(filepath.Join(space.Root, folder), entry.Path) }
		isOwn := within("katas") || within(workspace.HuntsDir) || within("solutions")
		if err != nil || entry.Path == address.Stdin || !isOwn {
			return entry.Path, true
		}
	}
	return "", false
}

func requireIsolation(machine grader.Environment, path string) error {
	if machine.Isolation != report.Unconfined {
		return nil
	}
	return fmt.Errorf("%q is not in your workspace's katas, and would run with access to your files and network: %s\n"+
		"Read the code first, then add --trust to grade it anyway", path, machine.IsolationProblem)
}
