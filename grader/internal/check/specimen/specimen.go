// Package specimen lists the right and wrong solutions that a suite is proved against. No grading depends on them.
package specimen

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
)

// Reference is the Name of a kata's own solution.
const Reference = "reference"

// Specimen is a solution, and what its opening comment says of it.
type Specimen struct {
	Kata   string
	Name   string // "reference", "right/workers" or "wrong/chunks"
	Path   string
	Source []byte
	// Breaks is the rule that a wrong specimen fails, and is empty for a right one.
	Breaks string
	// Misses lists the stretch rules that a right specimen fails.
	Misses []string
	// Shirks is set for a wrong specimen that is no real attempt, by a line such as "// Attempt: dodge".
	Shirks Shirking
}

// Shirking is a way not to attempt a kata.
type Shirking string

// The ways to shirk.
const (
	Nothing Shirking = "nothing" // it does none of the work
	Dodge   Shirking = "dodge"   // it avoids the point: it is sequential, or never limits
)

// Load is Read for a kata in a folder of solutions on disk.
func Load(solutions, kata string) ([]Specimen, error) {
	dir := filepath.Join(solutions, kata)
	return Read(catalog.Kata{Name: kata, Dir: dir, Files: os.DirFS(dir)})
}

// Read lists a kata's specimens: the reference, then the right ones, then the wrong.
func Read(kata catalog.Kata) ([]Specimen, error) {
	source, err := fs.ReadFile(kata.Files, kata.SolutionFile())
	if err != nil {
		return nil, err
	}
	all := []Specimen{{Kata: kata.Name, Name: Reference, Path: kata.Path(kata.SolutionFile()), Source: source}}
	for _, side := range []string{"right", "wrong"} {
		some, err := readSide(kata, side)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}

func readSide(kata catalog.Kata, side string) (all []Specimen, err error) {
	files, _ := fs.Glob(kata.Files, "testdata/"+side+"/*.go") // the pattern is well formed
	for _, file := range files {
		name := side + "/" + strings.TrimSuffix(path.Base(file), ".go")
		s := Specimen{Kata: kata.Name, Name: name, Path: kata.Path(file)}
		if s.Source, err = fs.ReadFile(kata.Files, file); err != nil {
			return nil, err
		}
		misses, _ := s.label("Misses")
		s.Breaks, _ = s.label("Breaks")
		s.Misses = strings.Fields(strings.ReplaceAll(misses, ",", " "))
		if (s.Breaks == "") != (side == "right") {
			return nil, s.Faultf("Breaks", `a wrong specimen needs a line "// Breaks: RULE", and a right one has none`)
		}
		attempt, _ := s.label("Attempt")
		if s.Shirks = Shirking(attempt); attempt != "" && s.Shirks != Nothing && s.Shirks != Dodge {
			return nil, s.Faultf("Attempt", "an Attempt is %s or %s; a real attempt needs no such line", Nothing, Dodge)
		}
		all = append(all, s)
	}
	return all, nil
}

// label finds a line such as "// Breaks: limit". Without one, it gives the first line.
func (s Specimen) label(name string) (value string, line int) {
	return findLine(string(s.Source), `//\s*`+name)
}

// findLine finds the first line that has a colon after a prefix, and gives what follows.
func findLine(source, prefix string) (value string, line int) {
	pattern := regexp.MustCompile(`^` + prefix + `:(.*)`)
	for i, text := range strings.Split(source, "\n") {
		if match := pattern.FindStringSubmatch(text); match != nil {
			return strings.TrimSpace(match[1]), i + 1
		}
	}
	return "", 1
}

// Faultf blames the line of one of the specimen's labels.
func (s Specimen) Faultf(label, format string, args ...any) error {
	_, line := s.label(label)
	return &catalog.Fault{File: s.Path, Line: line, Problem: fmt.Sprintf(format, args...)}
}

func (s Specimen) String() string { return s.Kata + "/" + s.Name }
