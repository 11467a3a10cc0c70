// Bench times the kata command from an edit to its verdict, beside what Go itself takes after an edit.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/measure"
)

// yardstick is the kata that the others are compared with.
const yardstick = "pool"

// timed is a specimen and its samples.
type timed struct {
	measure.Subject
	samples samples
}

type results struct {
	floor, goTest samples
	specimens     []*timed
	cold          samples // empty if skipped
}

func main() { measure.Main("bench", run) }

func run(ctx context.Context) (clean bool, err error) {
	rounds := flag.Int("samples", 5, "samples of each specimen, after one to warm the caches")
	cold := flag.Bool("cold", true, "also time a first grade with empty caches; -cold=false skips it")
	var wrong *regexp.Regexp
	const wrongUsage = "time the wrong specimens whose names match this `regexp` " +
		"(default: one that breaks the kata's first rule)"
	flag.Func("wrong", wrongUsage, func(pattern string) (err error) {
		wrong, err = regexp.Compile(pattern)
		return err
	})
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "Usage: bench [flags] [KATA...]\n\n"+
			"%s is always timed, since the others are compared with it.\n", yardstick)
		flag.PrintDefaults()
	}
	flag.Parse()
	if *rounds < 1 {
		return false, errors.New("-samples must be at least 1")
	}
	names := flag.Args()
	if len(names) > 0 {
		names = append(names, yardstick)
	}
	root, err := measure.Root()
	if err != nil {
		return false, err
	}
	katas, err := measure.Katas(ctx, root, names)
	if err != nil {
		return false, err
	}
	var r results
	for _, kata := range katas {
		r.specimens = append(r.specimens, choose(kata, wrong)...)
	}

	dir, err := os.MkdirTemp("", "inflight-bench-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(dir)
	d, err := newScratch(ctx, root, dir)
	if err != nil {
		return false, err
	}
	fmt.Fprintln(os.Stderr, "warming the caches")
	if err := r.round(ctx, d); err != nil {
		return false, err
	}
	r.forget()
	for i := range *rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", i+1, *rounds)
		if err := r.round(ctx, d); err != nil {
			return false, err
		}
	}
	var coldErr error
	if *cold {
		fmt.Fprintln(os.Stderr, "grading with empty caches")
		coldErr = r.cold.add(d.gradeCold(ctx, r.yardstick().Subject))
	}
	return r.write(os.Stdout), coldErr
}

// choose takes a kata's reference and wrong specimens, and for the yardstick the right ones that miss stretch rules.
func choose(kata *check.Kata, wrong *regexp.Regexp) []*timed {
	var chosen []*timed
	wrongChosen := false
	for _, s := range kata.Specimens {
		var take bool
		switch {
		case s.Breaks == "":
			take = s.Name == "reference" || kata.Name == yardstick && len(s.Misses) > 0
		case wrong != nil:
			take = wrong.MatchString(s.Name)
		case !wrongChosen && s.Breaks == kata.Rules[0].Name:
			take, wrongChosen = true, true
		}
		if take {
			chosen = append(chosen, &timed{Subject: measure.Subject{Specimen: s, Of: kata}})
		}
	}
	return chosen
}

// round takes one sample of everything, so that a change in the machine's load falls on all alike.
// The floor divides every figure, so it is sampled again before each kata.
func (r *results) round(ctx context.Context, d scratch) error {
	if err := r.goTest.add(d.goTest(ctx, "-count=1")); err != nil {
		return err
	}
	for _, t := range r.specimens {
		if t.Name == "reference" {
			if err := r.floor.add(d.goTest(ctx, "-c", "-vet=off")); err != nil {
				return err
			}
		}
		if err := t.samples.add(d.grade(ctx, t.Subject)); err != nil {
			return err
		}
	}
	return nil
}

func (r *results) forget() {
	r.floor, r.goTest = nil, nil
	for _, t := range r.specimens {
		t.samples = nil
	}
}

// yardstick is its reference, which comes first among a kata's specimens.
func (r *results) yardstick() *timed {
	return r.specimens[slices.IndexFunc(r.specimens, func(t *timed) bool { return t.Kata == yardstick })]
}
