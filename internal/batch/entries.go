package batch

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Entry is one submission of a batch.
type Entry struct {
	Path    string
	refusal string // why the path must not be read
}

// Each lists the entries of dir, but for what systems leave there unasked.
func Each(dir string) ([]Entry, error) {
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
		// Nobody chose this entry by name, so it may be a candidate's own link.
		if child.Type() == fs.ModeSymlink && !Within(dir, entry.Path) {
			entry.refusal = child.Name() + " is a link that leads outside the folder, or nowhere; " +
				"to follow it, grade it by its own path"
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX" ||
		strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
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
