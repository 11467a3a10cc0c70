package grader

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"time"

	"example.com/inflight/grader/internal/host/catalog"
)

// ErrBadKata marks an error that is a fault in a kata's own files. Its text names the file and line.
var ErrBadKata = catalog.ErrFault

// Kata is one exercise. Get one from Open, Resolve, Lookup, Katas or Available.
type Kata struct {
	Name  string
	Title string
	Time  time.Duration // the length of a practice round
	Rules []Rule
	// Stub holds the pristine NAME.go and its example tests. With the brief, it is all that a candidate may see.
	Stub fs.FS

	spec           *catalog.Kata
	id, arg, clash string
}

// Rule is one rule of a kata. A rule that is not required is a stretch rule.
type Rule struct {
	Name     string
	Required bool
}

// Open reads a private kata from its folder; see docs/writing-a-kata.md. Its errors match ErrBadKata.
// For a folder on disk prefer Resolve, whose messages and commands can name the path.
func Open(folder fs.FS) (Kata, error) {
	spec, err := catalog.Open(folder, "")
	if err != nil {
		return Kata{}, err
	}
	kata := describe(spec)
	kata.id = identify(kata.Name, kata.Title+"\n"+kata.Brief())
	return kata, nil
}

func describe(spec catalog.Kata) Kata {
	kata := Kata{
		Name: spec.Name, Title: spec.Title, Time: time.Duration(spec.Minutes) * time.Minute,
		Stub: catalog.Sub(spec.Files, catalog.StubDir), spec: &spec,
	}
	for _, rule := range spec.Rules {
		kata.Rules = append(kata.Rules, Rule{Name: rule.Name, Required: !rule.Stretch})
	}
	return kata
}

func identify(name, origin string) string {
	return fmt.Sprintf("%s-%.4x", name, sha256.Sum256([]byte(origin)))
}

// Private reports whether the kata is not built in.
func (k Kata) Private() bool { return k.id != "" }

// ID tells the kata from any other of its name, and is safe as a file's name. A built-in kata's is its name.
// A private kata's, such as gate-1f3a9c02, follows its folder's real path, or from Open its title and brief.
func (k Kata) ID() string { return cmp.Or(k.id, k.Name) }

// Arg is the KATA argument by which a command finds this kata again: its name, or the path that Resolve was given.
func (k Kata) Arg() string { return cmp.Or(k.arg, k.Name) }

// Clash is a warning that this built-in kata hides a private one of its name, or is empty. Resolve sets it.
func (k Kata) Clash() string { return k.clash }

// Brief is the Markdown that sets the task.
func (k Kata) Brief() string { return k.markdown(catalog.BriefFile) }

// Lesson is the Markdown of the kata's lesson, or is empty if it has none.
func (k Kata) Lesson() string { return k.markdown(catalog.LessonFile) }

// Hints is the Markdown of the kata's hints, or is empty if it has none.
func (k Kata) Hints() string { return k.markdown(catalog.HintsFile) }

// Cards is the Markdown of the kata's review cards, or is empty if it has none.
func (k Kata) Cards() string { return k.markdown(catalog.CardsFile) }

// Reference is the source of the kata's own solution. A private kata's is for its owner alone.
func (k Kata) Reference() []byte {
	spec, err := k.opened()
	if err != nil {
		return nil
	}
	source, _ := fs.ReadFile(spec.Files, spec.SolutionFile()) // it was there when the kata was opened
	return source
}

func (k Kata) markdown(file string) string {
	spec, err := k.opened()
	if err != nil {
		return ""
	}
	text, _ := fs.ReadFile(spec.Markdown, file) // the files are in memory, so it can only be absent
	return string(text)
}

// opened takes a Kata that is only a name, as in a Submission, for the built-in kata of that name.
func (k Kata) opened() (_ catalog.Kata, err error) {
	if k.spec == nil {
		if k, err = Lookup(k.Name); err != nil {
			return catalog.Kata{}, err
		}
	}
	return *k.spec, nil
}
