package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"example.com/inflight/grader/internal/check"
)

type fate int

const (
	ungraded fate = iota
	killed
	explained
	unexplained
	errored // the grader gave no verdict
)

func (t *trial) grade(ctx context.Context, opts options) error {
	if len(t.chosen) == 0 {
		return nil
	}
	fmt.Fprintf(os.Stderr, "%s: grading %d mutants\n", t.kata.Name, len(t.chosen))
	// A source that fails as it stands would have all its mutants counted as killed.
	for _, s := range t.sources {
		if !slices.ContainsFunc(t.chosen, func(m *mutant) bool { return m.Of.Name == s.Name }) {
			continue
		}
		if problem := t.kata.Try(ctx, s, check.Effort{Seed: opts.seed}).Problem(); problem != "" && ctx.Err() == nil {
			return fmt.Errorf("a source must pass before it is mutated: %s", problem)
		}
	}
	check.Each(ctx, opts.jobs, t.chosen, func(m *mutant) {
		survived, err := t.kata.Survives(ctx, m.Mutant, opts.seed)
		if ctx.Err() == nil {
			t.settle(m, survived, err)
		}
	})
	return nil
}

func (t *trial) settle(m *mutant, survived bool, err error) {
	switch {
	case err != nil:
		m.fate, m.problem = errored, err
	case !survived:
		m.fate = killed
	case t.explains(m.ID):
		m.fate = explained
	default:
		m.fate = unexplained
	}
}

func (t *trial) count(f fate) int {
	n := 0
	for _, m := range t.chosen {
		if m.fate == f {
			n++
		}
	}
	return n
}

// stale says what is wrong with each listed survivor that is not one any more.
func (t *trial) stale() []string {
	var complaints []string
	for _, id := range slices.Sorted(maps.Keys(t.listed.Reasons)) {
		switch i := slices.IndexFunc(t.all, func(m *mutant) bool { return m.ID == id }); {
		case i < 0:
			complaints = append(complaints, id+" is listed, but no longer exists; remove its line")
		case t.all[i].fate == killed:
			complaints = append(complaints, id+" is listed, but was killed; either its reason or the suite is wrong")
		}
	}
	return complaints
}

func (t *trial) clean() bool { return t.count(unexplained)+t.count(errored)+len(t.stale()) == 0 }
