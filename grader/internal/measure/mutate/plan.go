package main

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/check/specimen"
)

type mutant struct {
	check.Mutant
	fate    fate
	problem error // for a fate of errored
}

// trial is one kata's mutants.
type trial struct {
	kata    *check.Kata
	listed  check.Survivors
	sources []specimen.Specimen
	all     []*mutant
	chosen  []*mutant
	sampled bool
}

func (t *trial) explains(id string) bool { return t.listed.Reasons[id] != "" }

func plan(ctx context.Context, kata *check.Kata, opts options) (*trial, error) {
	listed, err := kata.Survivors()
	if err != nil {
		return nil, err
	}
	t := &trial{kata: kata, listed: listed}
	if t.sources, err = chooseSources(kata.Specimens, listed.Sources); err != nil {
		return nil, fmt.Errorf("%s: %w", kata.Name, err)
	}
	for _, s := range t.sources {
		mutants, err := kata.Mutants(ctx, s, opts.perSource, opts.seed)
		if err != nil {
			return nil, err
		}
		for _, made := range mutants {
			m := &mutant{Mutant: made}
			if t.all = append(t.all, m); m.Sampled {
				t.chosen = append(t.chosen, m)
			}
		}
	}
	return t, t.narrow(opts)
}

// narrow replaces the sample with the mutants that were asked for, if any were.
func (t *trial) narrow(opts options) error {
	ids := slices.DeleteFunc(slices.Clone(opts.ids), func(id string) bool { return !within(id, t.kata.Name) })
	for _, id := range ids {
		if !slices.ContainsFunc(t.all, func(m *mutant) bool { return within(m.ID, id) }) {
			return fmt.Errorf("there is no mutant %s; \"-list -n 1000 %s\" shows them all", id, t.kata.Name)
		}
	}
	if t.sampled = len(ids) == 0 && !opts.again; t.sampled {
		return nil
	}
	if opts.again {
		open, err := t.recall()
		if err != nil {
			return err
		}
		ids = append(ids, slices.DeleteFunc(open, t.explains)...)
	}
	t.chosen = slices.DeleteFunc(slices.Clone(t.all), func(m *mutant) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return within(m.ID, id) })
	})
	return nil
}

func within(id, leading string) bool { return strings.HasPrefix(id+"/", leading+"/") }

// chooseSources takes the reference and the named right specimens, and makes them up to
// three with those least like the ones taken, preferring any that miss no stretch rule.
func chooseSources(specimens []specimen.Specimen, named []string) ([]specimen.Specimen, error) {
	var chosen, others []specimen.Specimen
	for _, s := range specimens {
		if s.Name == specimen.Reference || s.Breaks == "" && slices.Contains(named, path.Base(s.Name)) {
			chosen = append(chosen, s)
		} else if s.Breaks == "" {
			others = append(others, s)
		}
	}
	if len(chosen) != 1+len(named) {
		return nil, fmt.Errorf("the %q line of survivors.txt must name right specimens, but has %s",
			check.SourcesLine, strings.Join(named, ", "))
	}
	for len(chosen) < 3 && len(others) > 0 {
		best := slices.MinFunc(others, func(a, b specimen.Specimen) int {
			return slices.Compare(
				[]float64{float64(len(a.Misses)), likeness(a, chosen)},
				[]float64{float64(len(b.Misses)), likeness(b, chosen)})
		})
		chosen = append(chosen, best)
		others = slices.DeleteFunc(others, func(s specimen.Specimen) bool { return s.Name == best.Name })
	}
	return chosen, nil
}

var primitive = regexp.MustCompile(`\b(sync|atomic|time|errgroup|semaphore|singleflight|rate)\.[A-Z]\w*|` +
	`\b(chan |select \{|go func|close\()`)

// likeness is the largest share of its concurrency primitives that s has in common with one of the others.
func likeness(s specimen.Specimen, others []specimen.Specimen) float64 {
	distinct := func(text []byte) float64 {
		return float64(len(slices.Compact(slices.Sorted(slices.Values(primitive.FindAllString(string(text), -1))))))
	}
	most := 0.0
	for _, other := range others {
		either := distinct(slices.Concat(s.Source, []byte("\n"), other.Source))
		most = max(most, (distinct(s.Source)+distinct(other.Source)-either)/max(either, 1))
	}
	return most
}
