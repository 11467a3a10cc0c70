// Mutate grades small mechanical changes to right solutions. A mutant that
// passes is either still right, and listed as such, or shows a gap in a suite.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/measure"
)

type options struct {
	seed      uint64
	perSource int
	jobs      int
	again     bool
	ids       []string // each a whole id, or its leading parts
}

func main() { measure.Main("mutate", run) }

func run(ctx context.Context) (clean bool, err error) {
	var opts options
	flag.Uint64Var(&opts.seed, "seed", 1, "seed of the sample and of the gradings")
	flag.IntVar(&opts.perSource, "n", 26, "mutants to sample from each source")
	flag.IntVar(&opts.jobs, "jobs", runtime.GOMAXPROCS(0), "gradings at once")
	flag.BoolVar(&opts.again, "again", false, "grade only the mutants that were left unexplained or in error last time")
	list := flag.Bool("list", false, "print each mutant's id and diff, and grade nothing")
	show := flag.Bool("source", false, "print each mutant's whole source, and grade nothing")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: mutate [flags] [KATA | ID]...\n\n"+
			"An ID, or its leading parts such as pool/reference/Run, takes those mutants in place of a sample.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if opts.jobs < 1 || opts.perSource < 1 {
		return false, errors.New("-jobs and -n must be at least 1")
	}
	var names []string
	for _, arg := range flag.Args() {
		name, _, isID := strings.Cut(arg, "/")
		if names = append(names, name); isID {
			opts.ids = append(opts.ids, strings.TrimSuffix(arg, "/"))
		}
	}

	root, err := measure.Root()
	if err != nil {
		return false, err
	}
	katas, err := measure.Katas(ctx, root, names)
	if err != nil {
		return false, err
	}
	var trials []*trial
	for _, kata := range katas {
		t, err := plan(ctx, kata, opts)
		if err != nil {
			return false, err
		}
		trials = append(trials, t)
	}

	if *list || *show {
		for _, t := range trials {
			for _, m := range t.chosen {
				if *show {
					os.Stdout.Write(m.Source)
				} else {
					fmt.Printf("%s\n%s\n", m.ID, m.Diff())
				}
			}
		}
		return true, nil
	}
	for _, t := range trials {
		if err := t.grade(ctx, opts); err != nil {
			return false, err
		}
		t.writeFindings(os.Stdout)
		if err := t.remember(); err != nil {
			return false, err
		}
		if ctx.Err() != nil {
			break
		}
	}
	writeSummary(os.Stdout, trials, opts)
	if ctx.Err() != nil {
		return false, errors.New("interrupted; the table counts only what was graded")
	}
	return !slices.ContainsFunc(trials, func(t *trial) bool { return !t.clean() }), nil
}
