// Package catalog opens katas: the built-in ones, and private ones from any folder.
package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The files of a kata's folder. Its reference is NAME.go.
const (
	ManifestFile  = "kata.json"
	BriefFile     = "README.md"
	LessonFile    = "LESSON.md"
	HintsFile     = "HINTS.md"
	CardsFile     = "CARDS.md"
	StubDir       = "stub"
	AdapterFile   = "suite/adapter/main.go"
	SurvivorsFile = "testdata/survivors.txt"
	HuntFiles     = "testdata/hunts/*.patch"
)

// Kata is what is known of a kata without building its suite.
type Kata struct {
	Manifest
	Name string
	// Dir is where its folder is, for messages.
	Dir string
	// Files is its folder, and Markdown holds its brief and teaching material.
	Files, Markdown fs.FS
	// Shared is the folder of built-in katas, whose rules in internal it may import. A private kata has none.
	Shared fs.FS
}

// Private reports whether the kata is not built in.
func (k Kata) Private() bool { return k.Shared == nil }

// SolutionFile is the name of the reference, and of the file that a learner edits.
func (k Kata) SolutionFile() string { return k.Name + ".go" }

// StubFile is the pristine stub, within Files.
func (k Kata) StubFile() string { return path.Join(StubDir, k.SolutionFile()) }

// Path describes one of the kata's files for a person.
func (k Kata) Path(file string) string { return filepath.Join(k.Dir, filepath.FromSlash(file)) }

// Load opens the built-in katas, in learning order. Each has a folder in solutions, and one in markdown.
func Load(solutions, markdown fs.FS) ([]Kata, error) {
	manifests, err := fs.Glob(solutions, "*/"+ManifestFile)
	if err != nil {
		return nil, err
	}
	katas := make([]Kata, len(manifests))
	for i, manifest := range manifests {
		folder := path.Dir(manifest)
		katas[i] = Kata{
			Dir: filepath.Join("solutions", folder), Shared: solutions,
			Files: Sub(solutions, folder), Markdown: Sub(markdown, folder),
		}
		if err := katas[i].read(); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(katas, func(a, b Kata) int { return cmp.Compare(a.Order, b.Order) })
	return katas, nil
}

// Open opens a private kata. It keeps a copy of the files, so that later edits cannot change a batch halfway.
func Open(folder fs.FS, dir string) (_ Kata, err error) {
	k := Kata{Dir: dir}
	if k.Files, err = k.snapshot(folder); err != nil {
		return Kata{}, err
	}
	k.Markdown = k.Files
	return k, k.read()
}

// Sub is fs.Sub for a name that is known to be well formed.
func Sub(files fs.FS, dir string) fs.FS {
	sub, _ := fs.Sub(files, dir)
	return sub
}

// read takes in the manifest and the name, and checks that no part is missing.
func (k *Kata) read() error {
	data, err := fs.ReadFile(k.Files, ManifestFile)
	if err != nil {
		return k.missing(ManifestFile, "its title and rules")
	}
	if err := k.parseManifest(data); err != nil {
		return err
	}
	if err := k.readName(); err != nil {
		return err
	}
	if !exists(k.Files, k.SolutionFile()) {
		return k.missing(k.SolutionFile(), "its reference solution")
	}
	if !exists(k.Files, AdapterFile) {
		return k.missing(AdapterFile, "the func main that hands a solution to its suite")
	}
	// A built-in kata's brief lies among a learner's files, where nothing may break the grader.
	if k.Private() && !exists(k.Markdown, BriefFile) {
		return k.missing(BriefFile, "its brief")
	}
	return nil
}

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// readName goes by the stub, and not by the folder, which an archive or a copy may rename.
func (k *Kata) readName() error {
	stubs, _ := fs.Glob(k.Files, StubDir+"/*.go") // the pattern is well formed
	stubs = slices.DeleteFunc(stubs, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if len(stubs) != 1 {
		return k.Faultf(StubDir, 0, "it must hold one file, NAME.go, beside any tests, but has %d", len(stubs))
	}
	k.Name = strings.TrimSuffix(path.Base(stubs[0]), ".go")
	if err := CheckName(k.Name); err != nil {
		return k.Faultf(stubs[0], 0, "%v", err)
	}
	return nil
}

func (k Kata) missing(file, purpose string) error {
	return k.Faultf(file, 0, "it is missing, and a kata needs it for %s; kata new DIR writes a whole example", purpose)
}

// Faultf blames a line of one of the kata's files, or with line 0 the whole file.
func (k Kata) Faultf(file string, line int, format string, args ...any) *Fault {
	return &Fault{File: k.Path(file), Line: line, Problem: fmt.Sprintf(format, args...)}
}
