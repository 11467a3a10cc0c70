package grader

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"time"

	"example.com/inflight/grader/internal/catalog"
	"example.com/inflight/solutions"
)

// sources is everything that a suite's child is built from.
//
//go:embed [ks]* timeline internal
var sources embed.FS

var loadCatalog = sync.OnceValue(func() []catalog.Kata {
	katas, err := catalog.Load(solutions.Files)
	if err != nil {
		panic(err) // the manifests are embedded, so only a broken build gets here
	}
	return katas
})

// Kata describes one exercise.
type Kata struct {
	Name  string
	Title string
	Time  time.Duration // the length of a practice round
	Rules []Rule
	// Stub holds the pristine NAME.go and example_test.go.
	Stub fs.FS
}

// Rule is one rule of a kata. A rule that is not required is a stretch rule.
type Rule struct {
	Name     string
	Required bool
}

// Katas lists the katas in learning order.
func Katas() []Kata {
	var katas []Kata
	for _, entry := range loadCatalog() {
		katas = append(katas, describe(entry))
	}
	return katas
}

// Lookup finds a kata by name. Its error lists the names.
func Lookup(name string) (Kata, error) {
	entry, err := lookup(name)
	if err != nil {
		return Kata{}, err
	}
	return describe(entry), nil
}

func lookup(name string) (catalog.Kata, error) {
	var names []string
	for _, entry := range loadCatalog() {
		if entry.Name == name {
			return entry, nil
		}
		names = append(names, entry.Name)
	}
	return catalog.Kata{}, fmt.Errorf("there is no kata %q; the katas are %s", name, strings.Join(names, ", "))
}

func describe(entry catalog.Kata) Kata {
	stub, _ := fs.Sub(entry.Files, "stub") // fails only for a malformed path
	kata := Kata{Name: entry.Name, Title: entry.Title, Time: time.Duration(entry.Minutes) * time.Minute, Stub: stub}
	for _, rule := range entry.Rules {
		kata.Rules = append(kata.Rules, Rule{Name: rule.Name, Required: !rule.Stretch})
	}
	return kata
}
