// Package exportdir writes the folder of an exported run. It replaces only
// what an earlier export wrote, and only if nobody has changed that since.
package exportdir

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// manifestFile marks a folder as an export.
const manifestFile = ".kata-export"

// ErrTaken marks a folder that holds something which an export would overwrite.
var ErrTaken = errors.New("name a new folder")

// manifest maps the names of the files that an export wrote to their hashes.
type manifest map[string]string

// File is one file of an export.
type File struct {
	Name string // a slash path within the folder
	Data []byte
	Mode fs.FileMode
}

// Check says why dir cannot take an export, if it cannot.
func Check(dir string) error {
	_, err := earlierFiles(dir)
	return err
}

// Write makes dir an export of the files.
func Write(dir string, files []File) error {
	earlier, err := earlierFiles(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return cannotWrite(dir, err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return cannotWrite(dir, err)
	}
	defer root.Close()
	for _, file := range files {
		if _, err := root.Lstat(file.Name); err == nil && earlier[file.Name] == "" {
			return notOurs(dir, file.Name)
		}
	}
	if err := replace(root, earlier, files); err != nil {
		return cannotWrite(dir, err)
	}
	return nil
}

// replace leaves the manifest true at every step, so that an export that was cut short can be made again.
func replace(root *os.Root, earlier manifest, files []File) error {
	for name := range earlier {
		if err := root.Remove(name); err != nil {
			return err
		}
	}
	written := manifest{}
	for _, file := range files {
		written[file.Name] = hash(file.Data)
	}
	data, err := json.Marshal(written)
	if err != nil {
		return err
	}
	if err := root.WriteFile(manifestFile, data, 0o666); err != nil {
		return err
	}
	for _, file := range files {
		if err := root.MkdirAll(filepath.Dir(file.Name), 0o777); err != nil {
			return err
		}
		if err := root.WriteFile(file.Name, file.Data, file.Mode); err != nil {
			_ = root.Remove(file.Name) // half a file would look edited
			return err
		}
	}
	return nil
}

// earlierFiles lists what is left in dir of an earlier export.
func earlierFiles(dir string) (manifest, error) {
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0:
		return nil, nil
	case err != nil:
		return nil, cannotWrite(dir, err)
	}
	var earlier manifest
	folder := os.DirFS(dir)
	if data, err := fs.ReadFile(folder, manifestFile); err != nil || json.Unmarshal(data, &earlier) != nil {
		return nil, fmt.Errorf("%s is neither empty nor an earlier export; %w", dir, ErrTaken)
	}
	for name, sum := range earlier {
		switch data, err := fs.ReadFile(folder, name); {
		case errors.Is(err, fs.ErrNotExist):
			delete(earlier, name)
		case err != nil || hash(data) != sum:
			return nil, notOurs(dir, name)
		}
	}
	return earlier, nil
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func notOurs(dir, name string) error {
	return fmt.Errorf("%s has changed since the last export, and would be lost; move it, or %w",
		filepath.Join(dir, name), ErrTaken)
}

func cannotWrite(dir string, err error) error {
	return fmt.Errorf("cannot export to %s: %w; name a new folder that you can write to", dir, err)
}
