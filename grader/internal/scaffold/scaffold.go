// Package scaffold writes a small, whole kata for an author to change.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/catalog"
)

// template has placeholder wherever the kata's name goes. The go command ignores a folder with such a name.
//
//go:embed all:_template
var template embed.FS

const placeholder = "NAME"

// ErrBadFolder marks a folder that cannot take a new kata.
var ErrBadFolder = errors.New("cannot start a kata there")

// Write makes dir, which must be new or empty, a kata that is named after it.
func Write(harness fs.FS, dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := filepath.Base(absolute)
	if held, err := os.ReadDir(dir); len(held) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w: %q is not a new or empty folder; name one that is", ErrBadFolder, dir)
	}
	if err := catalog.CheckName(name); err != nil {
		return fmt.Errorf("%w: %w", ErrBadFolder, err)
	}
	files, err := fill(name)
	if err != nil {
		return err
	}
	module, err := build.AuthorsModule(harness, name)
	if err != nil {
		return err
	}
	for file, text := range module {
		files[file] = &fstest.MapFile{Data: text}
	}
	if err := os.CopyFS(dir, files); err != nil {
		return fmt.Errorf("cannot write the kata: %w", err)
	}
	return nil
}

func fill(name string) (fstest.MapFS, error) {
	files, source := fstest.MapFS{}, catalog.Sub(template, "_template")
	return files, fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(source, file)
		text = bytes.ReplaceAll(text, []byte(placeholder), []byte(name))
		files[strings.ReplaceAll(file, placeholder, name)] = &fstest.MapFile{Data: text}
		return err
	})
}
