package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// memory is the file of the kata's mutants that were unexplained or in error when last graded.
func (t *trial) memory() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "inflight-mutate", t.kata.Name+".txt"), err
}

func (t *trial) recall() ([]string, error) {
	path, err := t.memory()
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s has no last run; run it once without -again (%w)", t.kata.Name, err)
	}
	return strings.Fields(string(text)), err
}

func (t *trial) remember() error {
	before, err := t.recall()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var open []string
	for _, m := range t.all {
		if m.fate == unexplained || m.fate == errored || m.fate == ungraded && slices.Contains(before, m.ID) {
			open = append(open, m.ID+"\n")
		}
	}
	path, err := t.memory()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Join(open, "")), 0o644)
}
