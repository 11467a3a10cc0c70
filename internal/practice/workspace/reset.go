package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/inflight/grader"
)

// Replaced says what became of the code in a folder.
type Replaced struct {
	// SavedTo is the folder that it was copied to, or is empty if there was nothing of the learner's.
	SavedTo string
	// Removed names the Go files that are gone, and Restored the tests that had been changed.
	Removed, Restored []string
}

// Reset restores a kata's stub and example test, and removes its other Go files,
// which might clash with them. If that would change any code, all of the folder's
// Go files are first copied to a new folder.
func (w Workspace) Reset(kata grader.Kata) (Replaced, error) {
	stub, err := stubFiles(kata)
	if err != nil {
		return Replaced{}, err
	}
	replaced, err := w.replace(kata, stub)
	if err == nil {
		w.noteExamples(kata, stub)
	}
	return replaced, err
}

func (w Workspace) replace(kata grader.Kata, wanted files) (Replaced, error) {
	dir := w.KataDir(kata)
	old, err := goFiles(dir)
	if err != nil {
		return Replaced{}, fmt.Errorf("cannot read your code, so nothing was reset: %w", err)
	}
	var replaced Replaced
	loses := false
	for _, name := range slices.Sorted(maps.Keys(old)) {
		pristine, stays := wanted[name]
		if stays && bytes.Equal(old[name], pristine) {
			continue
		}
		if loses = true; !stays {
			replaced.Removed = append(replaced.Removed, name)
		} else if !isSolutionFile(name) {
			replaced.Restored = append(replaced.Restored, name)
		}
	}
	if loses {
		saved, err := w.save(w.Key(kata), old)
		if err != nil {
			return Replaced{}, fmt.Errorf("cannot copy your code, so nothing was reset: %w", err)
		}
		replaced.SavedTo = w.Shorten(saved)
	}
	if err := restore(dir, old, wanted); err != nil {
		if loses {
			err = fmt.Errorf("%w; your code is safe in %s", err, replaced.SavedTo)
		}
		return Replaced{}, fmt.Errorf("cannot write %s: %w", w.Shorten(dir), err)
	}
	return replaced, nil
}

// files maps the names of files to their contents.
type files map[string][]byte

func stubFiles(kata grader.Kata) (files, error) {
	names, err := fs.Glob(kata.Stub, "*.go")
	if err != nil {
		return nil, err
	}
	stub := files{}
	for _, name := range names {
		if stub[name], err = fs.ReadFile(kata.Stub, name); err != nil {
			return nil, err
		}
	}
	return stub, nil
}

func goFiles(dir string) (files, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	found := files{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); !isGoFile(entry.Name()) || err != nil || !info.Mode().IsRegular() {
			continue
		}
		if found[entry.Name()], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (w Workspace) save(key string, code files) (string, error) {
	stem := filepath.Join(w.StateDir(), "saved", key, time.Now().Format("20060102-150405"))
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return "", err
	}
	dir := stem
	for n := 2; ; n++ {
		err := os.Mkdir(dir, 0o777)
		if err == nil {
			break
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		dir = fmt.Sprintf("%s-%d", stem, n)
	}
	for name, data := range code {
		if err := create(filepath.Join(dir, name), data); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// restore removes each file before writing it, so that it never writes through a link.
func restore(dir string, old, stub files) error {
	for _, set := range []files{old, stub} {
		for name := range set {
			if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	for name, data := range stub {
		if err := create(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return nil
}

// create writes a new file, whole or not at all, and syncs it. It fails with fs.ErrExist rather than overwrite.
func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
