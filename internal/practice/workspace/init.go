package workspace

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader"
)

// template holds a workspace's top-level files. Their .txt suffix hides them from the go command.
//
//go:embed all:template
var template embed.FS

// Created says what Init did. Paths are relative to the workspace, with slashes.
type Created struct {
	Written []string
	Kept    []string // files that were there already
	// OwnModule is set when a go.mod other than the template's was kept.
	OwnModule bool
}

// Init makes dir a workspace. It adds the files that are missing, and changes none.
func Init(dir string, katas []grader.Kata) (Created, error) {
	wanted, err := workspaceFiles(katas)
	if err != nil {
		return Created{}, err
	}
	// A .gitignore of the learner's own stays as it is, so the state folder ignores itself.
	if own, err := os.ReadFile(filepath.Join(dir, ".gitignore")); err == nil && !bytes.Contains(own, []byte(".kata")) {
		wanted[".kata/.gitignore"] = []byte("*\n")
	}
	var created Created
	// Nor does a module of their own get a second package in its root.
	if own, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && !bytes.Equal(own, wanted["go.mod"]) {
		delete(wanted, "libraries.go")
		created.OwnModule = true
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch err := create(filepath.Join(dir, filepath.FromSlash(name)), wanted[name]); {
		case errors.Is(err, fs.ErrExist):
			created.Kept = append(created.Kept, name)
		case err != nil:
			return created, err
		default:
			created.Written = append(created.Written, name)
		}
	}
	return created, nil
}

// AddIfNew gives a private kata its folder on first use, since Init may not have known of it.
// A folder that is there is left as it is: the learner may have renamed or removed its files.
func (w Workspace) AddIfNew(kata grader.Kata) error {
	dir := w.KataDir(kata)
	if _, err := os.Lstat(dir); !kata.Private() || err == nil {
		return nil
	}
	starter, err := starterFiles(kata)
	if err != nil {
		return err
	}
	for name, data := range starter {
		if err := create(filepath.Join(dir, name), data); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("cannot add %s to the workspace: %w", kata.Name, err)
		}
	}
	return nil
}

func workspaceFiles(katas []grader.Kata) (files, error) {
	all := files{}
	entries, err := template.ReadDir("template")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if all[strings.TrimSuffix(name, ".txt")], err = template.ReadFile("template/" + name); err != nil {
			return nil, err
		}
	}
	for _, kata := range katas {
		starter, err := starterFiles(kata)
		if err != nil {
			return nil, err
		}
		for name, data := range starter {
			all[path.Join("katas", kata.ID(), name)] = data
		}
	}
	return all, nil
}

// starterFiles are all that a learner or a candidate is given of a kata: the brief, the stub and the example test.
func starterFiles(kata grader.Kata) (files, error) {
	starter, err := stubFiles(kata)
	if err != nil {
		return nil, err
	}
	starter["README.md"] = []byte(kata.Brief())
	return starter, nil
}
