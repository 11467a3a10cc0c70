package workspace

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for earlier.sum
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

// issuedFile lists each brief and example that kata has written to a workspace. It lies outside the
// git-ignored state folder, so that it travels with the files that it describes.
const issuedFile = "katas/.issued.sum"

// earlier lists those that kata wrote before it kept such a list.
//
//go:embed earlier.sum
var earlier string

// issued tells a file that kata wrote from one that the learner has changed since.
type issued struct {
	root  string
	lines string
}

func readIssued(root string) (issued, error) {
	own, err := os.ReadFile(filepath.Join(root, issuedFile))
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return issued{root: root, lines: string(own)}, err
}

// isRefreshable is true of a brief or an example test. A solution is never refreshed, even if it is still the stub.
func isRefreshable(name string) bool {
	return path.Dir(name) != "." && (path.Base(name) == "README.md" || strings.HasSuffix(name, "_test.go"))
}

// entry ignores what git or an editor may do to a file unasked.
func entry(name string, data []byte) string {
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	return fmt.Sprintf("%.8x %s", sha256.Sum256(data), name)
}

type fileState int

const (
	current fileState = iota // or not one to refresh
	outdated
	changed
)

func (i issued) stateOf(name string, wanted []byte) fileState {
	if !isRefreshable(name) {
		return current
	}
	file := filepath.Join(i.root, filepath.FromSlash(name))
	held, err := readRegular(file)
	if err == nil && entry(name, held) == entry(name, wanted) {
		return current
	}
	// A link is the learner's own arrangement, whatever it leads to.
	info, linkErr := os.Lstat(file)
	if err == nil && linkErr == nil && info.Mode().IsRegular() && strings.Contains(earlier+i.lines, entry(name, held)) {
		return outdated
	}
	return changed
}

// note adds the files that have just been written.
func (i issued) note(names []string, written files) error {
	lines := i.lines
	for _, name := range names {
		if line := entry(name, written[name]); isRefreshable(name) && !strings.Contains(lines, line) {
			lines += line + "\n"
		}
	}
	if lines == i.lines {
		return nil
	}
	return overwrite(filepath.Join(i.root, issuedFile), []byte(lines))
}

// noteExamples is note for a reset, which a failure here does not spoil: at worst Init later spares an example.
func (w Workspace) noteExamples(kata grader.Kata, stub files) {
	written := stub.inFolderOf(kata)
	if issued, err := readIssued(w.Root); err == nil {
		_ = issued.note(slices.Sorted(maps.Keys(written)), written)
	}
}

// overwrite leaves the old file whole if the new one cannot be written.
func overwrite(file string, data []byte) error {
	fresh := fmt.Sprintf("%s.%d.new", file, os.Getpid())
	if err := create(fresh, data); err != nil {
		return err
	}
	if err := os.Rename(fresh, file); err != nil {
		return errors.Join(err, os.Remove(fresh))
	}
	return nil
}
