package workspace

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader"
)

// readLimit is more than the grader accepts, so a file cut off here is refused, never judged.
const readLimit = 4 << 20

// Snapshot is a kata's solution as it was on disk at one moment.
type Snapshot struct {
	Files []File
	Hash  string
}

// File is one file of a snapshot.
type File struct {
	Name string
	Data []byte
}

// Snapshot reads the Go files of a kata's folder, without its tests.
func (w Workspace) Snapshot(kata grader.Kata) (Snapshot, error) {
	entries, err := os.ReadDir(w.KataDir(kata))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Snapshot{}, err
	}
	var found []File
	for _, entry := range entries {
		if !isSolutionFile(entry.Name()) {
			continue
		}
		data, err := readRegular(filepath.Join(w.KataDir(kata), entry.Name()))
		if errors.Is(err, fs.ErrNotExist) {
			continue // an editor is replacing it
		} else if err != nil {
			return Snapshot{}, err
		}
		found = append(found, File{Name: entry.Name(), Data: data})
	}
	return SnapshotOf(found...), nil
}

// SnapshotOf is the snapshot of a folder that holds those files, in the order of their names.
func SnapshotOf(found ...File) Snapshot {
	hash := sha256.New()
	for _, file := range found {
		fmt.Fprintf(hash, "%q %d\n%s", file.Name, len(file.Data), file.Data)
	}
	return Snapshot{Files: found, Hash: fmt.Sprintf("%x", hash.Sum(nil)[:8])}
}

// isGoFile follows the go command, which skips editors' lock files such as .#pool.go.
func isGoFile(name string) bool {
	return strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}

func isSolutionFile(name string) bool { return isGoFile(name) && !strings.HasSuffix(name, "_test.go") }

// readRegular treats anything but a regular file as missing: opening a pipe would block.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, readLimit))
}

// MidSave reports whether the snapshot may have caught an editor between removing or emptying a file and writing it.
func (s Snapshot) MidSave() bool {
	return len(s.Files) == 0 || slices.ContainsFunc(s.Files, func(f File) bool { return len(f.Data) == 0 })
}

// IsStub reports whether the snapshot is the kata's stub, but for white space.
func (s Snapshot) IsStub(kata grader.Kata) bool {
	stub, err := fs.ReadFile(kata.Stub, kata.Name+".go")
	return err == nil && len(s.Files) == 1 &&
		slices.EqualFunc(bytes.Fields(s.Files[0].Data), bytes.Fields(stub), bytes.Equal)
}
