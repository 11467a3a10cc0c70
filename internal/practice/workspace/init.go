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
	Kept    []string // files that were there already, and are as they were
	// Refreshed are the briefs and examples that were brought up to date. Changed are those among Kept
	// that differ from today's, and that the learner has changed.
	Refreshed, Changed []string
	// OwnModule is set when a go.mod other than the template's was kept.
	OwnModule bool
}

// Init makes dir a workspace. It adds the files that are missing, and refreshes the briefs and examples that are
// still as kata wrote them.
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
	err = created.install(dir, wanted)
	return created, err
}

func (c *Created) install(root string, wanted files) (err error) {
	issued, err := readIssued(root)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, issued.note(slices.Concat(c.Written, c.Refreshed), wanted)) }()
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		file := filepath.Join(root, filepath.FromSlash(name))
		if err := create(file, wanted[name]); err == nil {
			c.Written = append(c.Written, name)
			continue
		} else if !errors.Is(err, fs.ErrExist) {
			return err
		}
		switch issued.stateOf(name, wanted[name]) {
		case outdated:
			if err := overwrite(file, wanted[name]); err != nil {
				return err
			}
			c.Refreshed = append(c.Refreshed, name)
		case changed:
			c.Kept, c.Changed = append(c.Kept, name), append(c.Changed, name)
		default:
			c.Kept = append(c.Kept, name)
		}
	}
	return nil
}

// AddIfNew gives a kata its folder on first use, since it may be private, or newer than the workspace.
// A folder that is there is left as it is: the learner may have renamed or removed its files.
func (w Workspace) AddIfNew(kata grader.Kata) error {
	if _, err := os.Lstat(w.KataDir(kata)); err == nil {
		return nil
	}
	wanted := files{}
	err := wanted.addKata(kata)
	if err == nil {
		err = new(Created).install(w.Root, wanted)
	}
	if err != nil {
		return fmt.Errorf("cannot add %s to the workspace: %w", kata.Name, err)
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
		if err := all.addKata(kata); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (f files) addKata(kata grader.Kata) error {
	starter, err := starterFiles(kata)
	maps.Copy(f, starter.inFolderOf(kata))
	return err
}

// inFolderOf names a kata's files from the top of the workspace.
func (f files) inFolderOf(kata grader.Kata) files {
	placed := files{}
	for name, data := range f {
		placed[path.Join("katas", kata.ID(), name)] = data
	}
	return placed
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
