package workspace

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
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
			all[path.Join("katas", kata.Name, name)] = data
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
	brief, err := lesson.Brief(kata)
	starter["README.md"] = []byte(brief)
	return starter, err
}
