package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/internal/teaching"
)

// handoutGoMod requires nothing, so that the example runs offline.
const handoutGoMod = "module example.com/%s\n\ngo 1.26.0\n"

// ErrNotEmpty refuses a handout's folder. Whatever is in it would be sent too, and may be somebody's solution.
var ErrNotEmpty = errors.New("is not a new or empty folder; name one that is")

// Handout writes a kata to dir as a module of its own, for a candidate, and returns the names of its files.
// A hunt, unless nil, takes the place of the stub.
func Handout(dir string, kata grader.Kata, hunt *teaching.Hunt) ([]string, error) {
	if held, err := os.ReadDir(dir); len(held) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q %w", dir, ErrNotEmpty)
	}
	handout, err := starterFiles(kata)
	if err != nil {
		return nil, err
	}
	if hunt != nil {
		handout.setHunt(kata, *hunt)
	}
	handout["go.mod"] = fmt.Appendf(nil, handoutGoMod, kata.Name)
	for name, data := range handout {
		if err := create(filepath.Join(dir, name), data); err != nil {
			return nil, fmt.Errorf("cannot write the handout: %w", err)
		}
	}
	return slices.Sorted(maps.Keys(handout)), nil
}
