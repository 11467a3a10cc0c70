// Package workspace finds the folder that holds a learner's katas and history.
package workspace

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/inflight/grader"
)

// ErrNotFound means that no folder from the given one upwards is a workspace.
var ErrNotFound = errors.New("this is not a kata workspace")

// Workspace is a folder with a go.mod and katas/: a checkout, or one made by Init.
type Workspace struct {
	Root string
	// from is the folder where the learner is, at or below Root.
	from string
	// hunting turns every path and name from a kata's solution to its hunt.
	hunting bool
}

// Find returns the workspace that holds dir, which must be an absolute path.
func Find(dir string) (Workspace, error) {
	for root := dir; ; root = filepath.Dir(root) {
		_, modErr := os.Stat(filepath.Join(root, "go.mod"))
		katas, katasErr := os.Stat(filepath.Join(root, "katas"))
		if modErr == nil && katasErr == nil && katas.IsDir() {
			return Workspace{Root: root, from: dir}, nil
		}
		if root == filepath.Dir(root) {
			return Workspace{}, ErrNotFound
		}
	}
}

// KataDir is the folder in which the learner solves a kata. It goes by the ID, as two katas may share a name.
func (w Workspace) KataDir(kata grader.Kata) string {
	if w.hunting {
		return filepath.Join(w.Root, HuntsDir, kata.ID())
	}
	return filepath.Join(w.Root, "katas", kata.ID())
}

// Key is the name under which the history, the lock and saved copies know that folder.
func (w Workspace) Key(kata grader.Kata) string {
	if w.hunting {
		return HuntKey(kata)
	}
	return kata.ID()
}

// SolutionFile is the file that the learner edits.
func (w Workspace) SolutionFile(kata grader.Kata) string {
	return filepath.Join(w.KataDir(kata), kata.Name+".go")
}

// StateDir is the git-ignored folder that holds the history and saved code.
func (w Workspace) StateDir() string { return filepath.Join(w.Root, ".kata") }

// Shorten makes a path relative to the folder given to Find, if it lies below that.
func (w Workspace) Shorten(path string) string {
	if relative, err := filepath.Rel(w.from, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
