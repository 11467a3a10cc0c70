// Package intake reads a submission as it arrives and refuses what may not be built.
package intake

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/report"
)

// The limits on a submission.
const (
	maxSourceBytes = 1 << 20
	maxGoFiles     = 200
	maxEntries     = 20_000  // names looked at in a folder or a zip
	maxZipBytes    = 8 << 20 // read from a zip: its index and its Go files
)

// Source is a submission as clean UTF-8 Go files that parse and form one package.
type Source struct {
	Files     []report.File
	Hash      string
	Imports   []string // every import path, sorted
	Libraries []string // the imports from outside the standard library
}

// Policy says what a submission must hold and may use.
type Policy struct {
	// Entry is the exported name that a solution to the kata declares: Run, New, Map or Do.
	Entry      string
	StdlibOnly bool

	suiteImports func(path string) bool // set for a private suite, to admit what it alone may import
}

// Refusal is the error for a submission that is at fault. Any other error is the grader's.
type Refusal struct {
	Message string
	Sites   []report.Site
	Files   []report.File // what was read, so that Sites can be shown
	Hash    string        // of Files
}

func (r *Refusal) Error() string { return r.Message }

// Line is the first line at fault, or 0 if there is none.
func (r *Refusal) Line() int {
	if len(r.Sites) == 0 {
		return 0
	}
	return r.Sites[0].Line
}

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Message: fmt.Sprintf(format, args...)}
}

// unreadable keeps the system's reason but not its path, which may be absolute.
func unreadable(name string, err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return refuse("cannot read %s: %v", name, err)
}

// Read takes the submission at path: a file, a folder or a zip.
func Read(path string, policy Policy) (Source, error) {
	name := filepath.Base(path)
	info, err := os.Stat(path)
	if err != nil {
		return Source{}, unreadable(name, err)
	}
	if info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return Source{}, unreadable(name, err)
		}
		defer root.Close()
		return fromTree(folderLevels(root), policy)
	}

	file, err := openRegular(name, info, func(flag int) (*os.File, error) { return os.OpenFile(path, flag, 0) })
	if err != nil {
		return Source{}, unreadable(name, err)
	}
	defer file.Close()
	if isZip(name, file) {
		return fromTree(zipLevels(name, file, info.Size()), policy)
	}
	data, err := readCapped(file)
	if err != nil {
		return Source{}, unreadable(name, err)
	}
	return FromBytes(name, data, policy)
}

// FromBytes takes a submission of one file that is already in memory.
func FromBytes(name string, data []byte, policy Policy) (Source, error) {
	file, err := new(loader).parse(name, data)
	if err != nil {
		return Source{}, err
	}
	return accept([]*goFile{file}, policy)
}

// accept turns the files of a solution into a Source, unless they may not be built.
func accept(files []*goFile, policy Policy) (Source, error) {
	slices.SortFunc(files, func(a, b *goFile) int { return strings.Compare(a.Name, b.Name) })
	var source Source
	for _, file := range files {
		source.Files = append(source.Files, file.File)
	}
	refusal := checkSyntax(files)
	if refusal == nil {
		refusal = checkPolicy(files, policy)
	}
	if refusal != nil {
		// What is not Go may be anything at all, so it is not copied into a report.
		if len(refusal.Sites) > 0 {
			refusal.Files, refusal.Hash = source.Files, hash(source.Files)
		}
		return Source{}, refusal
	}

	for _, file := range files {
		for _, spec := range file.syntax.Imports {
			source.Imports = append(source.Imports, importPath(spec))
		}
	}
	slices.Sort(source.Imports)
	source.Imports = slices.Compact(source.Imports)
	for _, path := range source.Imports {
		if slices.Contains(libraries, path) {
			source.Libraries = append(source.Libraries, path)
		}
	}
	source.Hash = hash(source.Files)
	return source, nil
}

// hash ignores names and order. For one clean file it is what sha256sum prints.
func hash(files []report.File) string {
	var texts []string
	for _, file := range files {
		texts = append(texts, file.Text)
	}
	slices.Sort(texts)
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00"))) // Go source cannot hold a NUL
	return hex.EncodeToString(sum[:])
}
