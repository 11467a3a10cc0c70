// Soak grades every specimen on several seeds, to show that verdicts depend on neither the seed nor the load.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/internal/measure"
)

func main() { measure.Main("soak", run) }

func run(ctx context.Context) (clean bool, err error) {
	s := soak{out: os.Stdout}
	seedList := flag.String("seeds", "1-10", "seeds, such as 1-10 or 3,7; the even ones are oversubscribed")
	pattern := flag.String("specimen", "", "only specimens whose names match this `regexp`, such as ^wrong/")
	limit := flag.Duration("time", time.Hour, "stop grading after this long")
	flag.IntVar(&s.cores, "cores", runtime.GOMAXPROCS(0), "gradings at once; oversubscribed, 4 times as many")
	flag.BoolVar(&s.whole, "whole", false,
		"run wrong specimens to the end and shrink their failures, as the kata command does")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: soak [flags] [KATA...]\n\n"+
			"Each specimen is built once, and keeps about 4 MB of the temporary folder until the end.")
		flag.PrintDefaults()
	}
	flag.Parse()
	if s.cores < 1 || *limit <= 0 {
		return false, errors.New("-cores and -time must be above zero")
	}
	if s.seeds, err = parseSeeds(*seedList); err != nil {
		return false, err
	}
	root, err := measure.Root()
	if err != nil {
		return false, err
	}
	if s.katas, err = measure.Katas(ctx, root, flag.Args()); err != nil {
		return false, err
	}
	subjects, err := measure.Subjects(s.katas, *pattern)
	if err != nil {
		return false, err
	}
	for _, subject := range subjects {
		s.entries = append(s.entries, &entry{Subject: subject})
	}

	bounded, cancel := context.WithTimeout(ctx, *limit)
	defer cancel()
	start := time.Now()
	s.run(bounded)
	fmt.Println()
	s.writeSummary(time.Since(start))
	switch {
	case ctx.Err() != nil:
		return false, errors.New("interrupted; the table counts only what was graded")
	case s.covered(0) == 0:
		return false, errors.New("nothing was graded; allow more -time")
	}
	return s.clean(), nil
}

func parseSeeds(list string) ([]uint64, error) {
	const maxSeeds = 10_000
	var seeds []uint64
	for part := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, 10, 64)
		last, errLast := strconv.ParseUint(to, 10, 64)
		if errFirst != nil || errLast != nil || last < first || last-first >= maxSeeds {
			return nil, fmt.Errorf("-seeds: %q is neither a number nor a range of up to %d, such as 1-10",
				part, maxSeeds)
		}
		for i := range last - first + 1 {
			if !slices.Contains(seeds, first+i) {
				seeds = append(seeds, first+i)
			}
		}
	}
	return seeds, nil
}
