package main

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/measure"
)

func (t *trial) writeFindings(w io.Writer) {
	var names []string
	for _, s := range t.sources[1:] {
		names = append(names, path.Base(s.Name))
	}
	fmt.Fprintf(w, "%s: mutants of the reference, %s\n\n", t.kata.Name, strings.Join(names, " and "))
	for _, m := range t.chosen {
		switch m.fate {
		case unexplained:
			fmt.Fprintf(w, "SURVIVED %s\n%s\n", m.ID, m.Diff())
		case errored:
			fmt.Fprintf(w, "ERROR %s: %v\n%s\n", m.ID, m.problem, m.Diff())
		}
	}
	for _, complaint := range t.stale() {
		fmt.Fprintf(w, "STALE %s\n\n", complaint)
	}
}

func writeSummary(w io.Writer, trials []*trial, opts options) {
	table := measure.NewCounts("compile", "graded", "killed", "explained", "unexplained", "errors", "stale")
	for _, t := range trials {
		table.Add(t.kata.Name, len(t.all), len(t.chosen)-t.count(ungraded),
			t.count(killed), t.count(explained), t.count(unexplained), t.count(errored), len(t.stale()))
	}
	table.Write(w)
	if slices.ContainsFunc(trials, func(t *trial) bool { return t.sampled }) {
		fmt.Fprintf(w, "Of the mutants that compile, a sample was graded: "+
			"up to %d from each source, evenly over the operators, by seed %d.\n", opts.perSource, opts.seed)
	}
	if slices.ContainsFunc(trials, func(t *trial) bool { return !t.sampled }) {
		fmt.Fprintln(w, "Where ids or -again chose the mutants, only those were graded.")
	}
	fmt.Fprintln(w, "Explained survivors are model-labelled, in solutions/KATA/testdata/survivors.txt.")
	if slices.ContainsFunc(trials, func(t *trial) bool { return t.count(unexplained) > 0 }) {
		fmt.Fprintln(w, "List each survivor there as \"ID reason\" if it still meets the contract. "+
			"Otherwise give the suite a scenario for its kind.")
	}
}
