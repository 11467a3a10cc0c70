// Explore counts the wrong specimens that the same scenarios catch with each kind of schedule.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/measure"
	"example.com/inflight/grader/internal/wire"
)

// mix is the kinds of schedule that a search uses, beside the plain ones.
type mix struct {
	name string
	uses []wire.Strategy
}

var (
	everything = []wire.Strategy{wire.OneDeviation, wire.TwoDeviations, wire.SameLine, wire.Priority, wire.Random}
	mixes      = []mix{
		{"plain", nil},
		{"one deviation", everything[:1]},
		{"and two", everything[:2]},
		{"and same line", everything[:3]},
		{"priority", everything[3:4]},
		{"random", everything[4:]},
		{"all", everything},
	}
)

// attempt is one wrong specimen, and whether each mix broke the rule that it names.
type attempt struct {
	measure.Subject
	caught []bool
	err    error
}

func main() { measure.Main("explore", run) }

func run(ctx context.Context) (clean bool, err error) {
	seed := flag.Uint64("seed", 1, "seed of the gradings")
	pattern := flag.String("specimen", "", "only wrong specimens whose names match this `regexp`")
	jobs := flag.Int("jobs", runtime.GOMAXPROCS(0), "gradings at once")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: explore [flags] [KATA...]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if *jobs < 1 {
		return false, errors.New("-jobs must be at least 1")
	}
	root, err := measure.Root()
	if err != nil {
		return false, err
	}
	katas, err := measure.Katas(ctx, root, flag.Args())
	if err != nil {
		return false, err
	}
	subjects, err := measure.Subjects(katas, *pattern)
	if err != nil {
		return false, err
	}
	var attempts []*attempt
	for _, subject := range subjects {
		if subject.Breaks != "" {
			attempts = append(attempts, &attempt{Subject: subject})
		}
	}
	if len(attempts) == 0 {
		return false, fmt.Errorf("no wrong specimen matches %q; their names are wrong/NAME", *pattern)
	}

	fmt.Fprintf(os.Stderr, "grading %d wrong specimens\n", len(attempts))
	check.Each(ctx, *jobs, attempts, func(a *attempt) { a.err = a.grade(ctx, *seed) })
	if ctx.Err() != nil {
		return false, errors.New("interrupted")
	}
	clean = writeSummary(katas, attempts)
	fmt.Printf("Caught means that it fails the rule that it names, on seed %d.\n%s\n", *seed, measure.Hardware())
	return clean, nil
}

func (a *attempt) grade(ctx context.Context, seed uint64) error {
	built := a.Of.Build(ctx, a.Specimen)
	defer built.Close()
	for _, m := range mixes {
		without := slices.DeleteFunc(slices.Clone(everything), func(s wire.Strategy) bool {
			return slices.Contains(m.uses, s)
		})
		tried := built.Try(ctx, check.Effort{Seed: seed, Without: without})
		if tried.Err != nil {
			return fmt.Errorf("%s: %w", m.name, tried.Err)
		}
		if a.caught = append(a.caught, tried.Outcome() == check.AsLabelled); a.caught[0] {
			a.caught = slices.Repeat(a.caught, len(mixes)) // it says nothing of the other kinds
			break
		}
	}
	return nil
}

func writeSummary(katas []*check.Kata, attempts []*attempt) (clean bool) {
	clean = true
	headings := []string{"wrong specimens"}
	for _, m := range mixes {
		headings = append(headings, m.name)
	}
	table := measure.NewCounts(headings...)
	for _, kata := range katas {
		counts := make([]int, len(headings))
		for _, a := range attempts {
			if a.Of != kata {
				continue
			}
			if counts[0]++; a.err != nil {
				fmt.Printf("ERROR %s: %v\n", a, a.err)
				clean = false
				continue
			}
			var missed []string
			for i, caught := range a.caught {
				if caught {
					counts[i+1]++
				} else {
					missed = append(missed, mixes[i].name)
				}
			}
			if clean = clean && a.caught[len(mixes)-1]; len(missed) > 0 {
				fmt.Printf("%s is missed by %q\n", a, missed)
			}
		}
		if counts[0] > 0 {
			table.Add(kata.Name, counts...)
		}
	}
	fmt.Println()
	table.Write(os.Stdout)
	return clean
}
