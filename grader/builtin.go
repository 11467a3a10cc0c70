package grader

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/katas"
	"example.com/inflight/solutions"
)

// harness is what every suite's child is built from.
//
//go:embed kit timeline internal/baton internal/child internal/draw internal/wire
var harness embed.FS

var builtIn = sync.OnceValue(func() []catalog.Kata {
	all, err := catalog.Load(solutions.Files, katas.Markdown)
	if err != nil {
		panic(err) // they are embedded, so only a broken build gets here
	}
	return all
})

// Katas lists the built-in katas in learning order.
func Katas() []Kata {
	var all []Kata
	for _, spec := range builtIn() {
		all = append(all, describe(spec))
	}
	return all
}

// Lookup finds a built-in kata by name. Its error lists the names.
func Lookup(name string) (Kata, error) {
	for _, spec := range builtIn() {
		if spec.Name == name {
			return describe(spec), nil
		}
	}
	return Kata{}, noSuchKata(name, Katas())
}

func noSuchKata(name string, known []Kata) error {
	var names []string
	for _, kata := range known {
		names = append(names, kata.Arg())
	}
	return fmt.Errorf("there is no kata %q; the katas are %s", name, strings.Join(names, ", "))
}
