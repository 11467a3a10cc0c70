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

// CheckEmpty fails with ErrNotEmpty unless a handout may be written to dir.
func CheckEmpty(dir string) error {
	if held, err := os.ReadDir(dir); len(held) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q %w", dir, ErrNotEmpty)
	}
	return nil
}

// howToReturn follows the brief. The grader's refusals ask for the same things.
const howToReturn = `
## Sending it back

Write your solution in ` + "`%s.go`" + `, and in more files of the same package if you like.

- **Send whole files:** that file, or this folder as a zip, a ` + "`.tar.gz`" + ` or a git bundle
  (` + "`git bundle create answer.bundle HEAD`" + `), or a message with the code in a fenced block.
  A patch cannot be graded.
- **Send one solution,** in one package. It cannot import a package of your own.
- **Import only** the standard library and, unless you are told otherwise, ` + "`golang.org/x/sync`" + `
  and ` + "`golang.org/x/time`" + ` (run ` + "`go mod tidy`" + ` to get them).
- **Tests and a demo** ` + "`main.go`" + ` are welcome, and may import anything. They are not graded,
  so keep nothing in them that the solution needs.
`

// Handout writes a kata to dir as a module of its own, for a candidate, and returns the names of its files.
// A hunt, unless nil, takes the place of the stub.
func Handout(dir string, kata grader.Kata, hunt *teaching.Hunt) ([]string, error) {
	if err := CheckEmpty(dir); err != nil {
		return nil, err
	}
	handout, err := starterFiles(kata)
	if err != nil {
		return nil, err
	}
	if hunt != nil {
		handout.setHunt(kata, *hunt)
	}
	handout["README.md"] = fmt.Appendf(handout["README.md"], howToReturn, kata.Name)
	handout["go.mod"] = fmt.Appendf(nil, handoutGoMod, kata.Name)
	for name, data := range handout {
		if err := create(filepath.Join(dir, name), data); err != nil {
			return nil, fmt.Errorf("cannot write the handout: %w", err)
		}
	}
	return slices.Sorted(maps.Keys(handout)), nil
}
