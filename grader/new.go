package grader

import (
	"path/filepath"
	"strings"

	"example.com/inflight/grader/internal/scaffold"
)

// ErrBadFolder marks an error of New whose folder is in use, or has a name that a kata cannot have.
var ErrBadFolder = scaffold.ErrBadFolder

// New writes a small private kata that passes its Check into dir, and opens it. The kata is named after
// the folder, which must be new or empty.
func New(dir string) (Kata, error) {
	if err := scaffold.Write(harness, dir); err != nil {
		return Kata{}, err
	}
	if !strings.Contains(filepath.ToSlash(dir), "/") && dir != "." {
		dir = "./" + dir
	}
	return Resolve(dir)
}
