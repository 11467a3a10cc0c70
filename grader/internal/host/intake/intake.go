// Package intake reads a submission as it arrives and refuses what may not be built.
package intake

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/address"
)

// The limits on a submission.
const (
	maxSourceBytes = 1 << 20
	maxGoFiles     = 200
	maxEntries     = 20_000  // names looked at in a folder or an archive
	maxZipBytes    = 8 << 20 // read from a zip: its index and its Go files
	// maxUnpackedBytes covers all that must be read whole: tars, repositories, inner archives and standard input.
	maxUnpackedBytes = 64 << 20
	maxWrappers      = 50 // archives, texts and repositories looked into
	maxNesting       = 2  // archives and repositories within the submission, one inside the other
)

// Source is a submission as clean UTF-8 Go files that parse and form one package.
type Source struct {
	Files     []report.File
	Hash      string
	Imports   []string // every import path, sorted
	Libraries []string // the imports from outside the standard library
	Notes     []string // what a reader must know of how the files were chosen
}

// Policy says what a submission must hold and may use.
type Policy struct {
	// Entry is the exported name that a solution to the kata declares: Run, New, Map or Do.
	Entry      string
	StdlibOnly bool

	suiteImports func(path string) bool // set for a private suite, to admit what it alone may import
	module       string                 // the submission's own module path
}

// Refusal is the error for a submission that is at fault. Any other error is the grader's.
type Refusal struct {
	Message string
	Sites   []report.Site
	Files   []report.File // what was read, so that Sites can be shown
	Hash    string        // of Files

	holdsNoCode bool // so the solution may yet be found elsewhere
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

func noCode(format string, args ...any) *Refusal {
	return &Refusal{Message: fmt.Sprintf(format, args...), holdsNoCode: true}
}

// machineError is a failure to read that the submission is not to blame for.
type machineError struct{ error }

// unreadable keeps the system's reason but not its path, which may be absolute.
func unreadable(name string, err error) error {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	if machine, ok := errors.AsType[machineError](err); ok {
		return machine.error
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return refuse("cannot read %s: %v", name, err)
}

// Read takes the submission at an address: see address.Split.
func Read(ctx context.Context, at string, policy Policy) (Source, error) {
	chosen, err := (&reader{ctx: ctx, entry: policy.Entry}).fromDisk(address.Split(at))
	if err != nil {
		return Source{}, err
	}
	return accept(chosen, policy)
}

func (r *reader) fromDisk(path, part string) (choice, error) {
	name := filepath.Base(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		root, err := os.OpenRoot(path)
		if err != nil {
			return choice{}, unreadable(name, err)
		}
		defer root.Close()
		return r.fromTree(onDisk{root}, place{})
	} else if err != nil && address.IsRemote(path) {
		return choice{}, refuse("%s is on another machine, and grading fetches nothing; clone it first", path)
	}
	file, whole, err := openFile(path)
	if err != nil {
		return choice{}, unreadable(name, err)
	}
	defer file.Close()
	if part != "" {
		return r.fromPart(name, whole, part)
	}
	return r.fromFile(name, whole, place{})
}

func openFile(path string) (*os.File, *io.SectionReader, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	file, err := openRegular(filepath.Base(path), info, func(flag int) (*os.File, error) {
		return os.OpenFile(path, flag, 0)
	})
	return file, io.NewSectionReader(file, 0, info.Size()), err
}

// Members lists the files in the zip or tar at path, by their names within it.
func Members(path string) ([]string, error) {
	name := filepath.Base(path)
	file, whole, err := openFile(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	const noPart = "/" // no member's name begins so
	a, err := new(reader).openArchive(name, whole, noPart)
	var names []string
	for _, member := range a.members {
		names = append(names, member.name)
	}
	return names, err
}

// Receive takes a submission of any form that is already in memory.
func Receive(ctx context.Context, name string, data []byte, policy Policy) (Source, error) {
	if name == address.Stdin {
		name = "stdin"
	}
	if len(data) > maxUnpackedBytes {
		return Source{}, tooMuchUnpacked()
	}
	chosen, err := (&reader{ctx: ctx, entry: policy.Entry}).fromFile(name, section(data), place{})
	if err != nil {
		return Source{}, err
	}
	return accept(chosen, policy)
}

// FromBytes takes one Go file that is already in memory.
func FromBytes(name string, data []byte, policy Policy) (Source, error) {
	file, err := new(loader).parse(name, data)
	if err != nil {
		return Source{}, err
	}
	return accept(choice{files: []*goFile{file}}, policy)
}

// accept turns the files of a solution into a Source, unless they may not be built.
func accept(chosen choice, policy Policy) (Source, error) {
	files := chosen.files
	policy.module = chosen.module
	slices.SortFunc(files, func(a, b *goFile) int { return strings.Compare(a.Name, b.Name) })
	source := Source{Notes: chosen.notes}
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
			refusal.Files, refusal.Hash = source.Files, hash(files)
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
	source.Hash = hash(files)
	return source, nil
}

// hash ignores names and order. For one clean file it is what sha256sum prints.
func hash(files []*goFile) string {
	var texts []string
	for _, file := range files {
		texts = append(texts, file.code())
	}
	slices.Sort(texts)
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00"))) // Go source cannot hold a NUL
	return hex.EncodeToString(sum[:])
}
