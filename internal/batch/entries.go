package batch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/internal/address"
)

// Entry is one submission of a batch.
type Entry struct {
	Path    string
	refusal string // why the path must not be read
}

// Each lists the entries of a folder or an archive, but for what systems leave there unasked.
func Each(inbox string) ([]Entry, error) {
	dir, within := address.Split(inbox)
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return eachInArchive(dir, within)
	}
	children, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, child := range children {
		entry := Entry{Path: filepath.Join(dir, child.Name())}
		if isLitter(child.Name()) || isStdout(entry.Path) {
			continue
		}
		if entry.Path == address.Stdin {
			entry.Path = "./" + entry.Path
		}
		// Nobody chose this entry by name, so it may be a candidate's own link.
		if child.Type() == fs.ModeSymlink && !Within(dir, entry.Path) {
			entry.refusal = child.Name() + " is a link that leads outside the folder, or nowhere; " +
				"to follow it, grade it by its own path"
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// eachInArchive lists what is in the archive's folder dir. With none given, it passes through
// a lone folder at the top, as packing a folder makes one.
func eachInArchive(archive, dir string) ([]Entry, error) {
	members, err := grader.Members(archive)
	if err != nil {
		return nil, fmt.Errorf("%w. If it holds many, unpack it yourself and name the folder", err)
	}
	names := childrenOf(members, dir)
	if dir == "" && len(names) == 1 {
		// A folder with a go.mod is one person's work.
		if inner := childrenOf(members, names[0]); len(inner) > 0 && !slices.Contains(inner, "go.mod") {
			dir, names = names[0], inner
		}
	}
	var entries []Entry
	for _, name := range names {
		entries = append(entries, Entry{Path: filepath.Join(archive, dir, name)})
	}
	return entries, nil
}

func childrenOf(members []string, dir string) (names []string) {
	for _, member := range members {
		if rest, ok := strings.CutPrefix(member, dir+"/"); ok || dir == "" {
			if name, _, _ := strings.Cut(rest, "/"); !isLitter(name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX" ||
		strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini") ||
		name == "Icon\r" || strings.HasSuffix(name, ":Zone.Identifier") // macOS; a download copied into WSL
}

// isStdout spots the report itself, when the shell has just made it in the same folder.
func isStdout(path string) bool {
	file, fileErr := os.Stat(path)
	out, outErr := os.Stdout.Stat()
	return fileErr == nil && outErr == nil && os.SameFile(file, out)
}

// Within reports whether path exists and is dir or lies below it, once links are followed.
func Within(dir, path string) bool {
	dir, dirErr := resolve(dir)
	path, pathErr := resolve(path)
	if dirErr != nil || pathErr != nil {
		return false
	}
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

func resolve(path string) (string, error) {
	// Links go first, because Abs would shorten link/.. without following the link.
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, path), err
}
