package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/measure"
)

const oversubscription = 4

// faults names the outcomes from check.RightFailed on.
var faults = []string{"right failed", "wrong passed", "other rule only", "stretch miss unseen", "error"}

type entry struct {
	measure.Subject
	built    *check.Built    // on first use
	outcomes []check.Outcome // one for each seed so far
}

type soak struct {
	katas   []*check.Kata
	entries []*entry
	seeds   []uint64
	cores   int
	whole   bool

	printing sync.Mutex
	out      io.Writer
}

// jobs follows the seed and not its place in the list, so that one seed can be rerun as it was.
func (s *soak) jobs(seed uint64) int {
	if seed%2 == 0 {
		return oversubscription * s.cores
	}
	return s.cores
}

// run takes one seed at a time through every specimen, so that a run that is cut short has covered them evenly.
func (s *soak) run(ctx context.Context) {
	for i, seed := range s.seeds {
		if ctx.Err() != nil {
			break
		}
		start := time.Now()
		check.Each(ctx, s.jobs(seed), s.entries, func(e *entry) { s.grade(ctx, e, seed) })
		fmt.Fprintf(os.Stderr, "seed %d: %d of %d graded in %v\n",
			seed, s.covered(i), len(s.entries), time.Since(start).Round(time.Second))
	}
	for _, e := range s.entries {
		if e.built != nil {
			e.built.Close()
		}
	}
}

func (s *soak) grade(ctx context.Context, e *entry, seed uint64) {
	if e.built == nil {
		e.built = new(e.Of.Build(ctx, e.Specimen))
	}
	attempt := e.built.Try(ctx, check.Effort{Seed: seed, Whole: s.whole})
	if ctx.Err() != nil {
		return
	}
	outcome := attempt.Outcome()
	if e.outcomes = append(e.outcomes, outcome); outcome == check.AsLabelled {
		return
	}
	s.printing.Lock()
	defer s.printing.Unlock()
	fmt.Fprintf(s.out, "%s: %s\n", faults[outcome-check.RightFailed], attempt.Problem())
}

// covered counts the specimens that were graded on the i'th seed.
func (s *soak) covered(i int) int {
	n := 0
	for _, e := range s.entries {
		if len(e.outcomes) > i {
			n++
		}
	}
	return n
}

func (s *soak) clean() bool {
	return !slices.ContainsFunc(s.entries, func(e *entry) bool {
		return slices.ContainsFunc(e.outcomes, func(o check.Outcome) bool { return o != check.AsLabelled })
	})
}

func (s *soak) writeSummary(took time.Duration) {
	table := measure.NewCounts(append([]string{"right", "wrong", "gradings"}, faults...)...)
	for _, kata := range s.katas {
		var right, wrong, gradings int
		var counts [check.NoVerdict + 1]int
		for _, e := range s.entries {
			switch {
			case e.Of != kata:
				continue
			case e.Breaks == "":
				right++
			default:
				wrong++
			}
			gradings += len(e.outcomes)
			for _, o := range e.outcomes {
				counts[o]++
			}
		}
		if right+wrong > 0 {
			table.Add(kata.Name, append([]int{right, wrong, gradings}, counts[check.RightFailed:]...)...)
		}
	}
	table.Write(s.out)

	whole := 0
	byLoad := map[int][]uint64{}
	for ; whole < len(s.seeds) && s.covered(whole) == len(s.entries); whole++ {
		seed := s.seeds[whole]
		byLoad[s.jobs(seed)] = append(byLoad[s.jobs(seed)], seed)
	}
	fmt.Fprintf(s.out, "In %v, %d of %d seeds covered all %d specimens.\n",
		took.Round(time.Second), whole, len(s.seeds), len(s.entries))
	for _, jobs := range []int{s.cores, oversubscription * s.cores} {
		if seeds := byLoad[jobs]; seeds != nil {
			fmt.Fprintf(s.out, "Seeds %v ran %d at once.\n", seeds, min(jobs, len(s.entries)))
		}
	}
	if whole < len(s.seeds) {
		fmt.Fprintf(s.out, "The run was cut short: seed %d covered %d specimens, and any later seeds none.\n",
			s.seeds[whole], s.covered(whole))
	}
	fmt.Fprintln(s.out, measure.Hardware())
}
