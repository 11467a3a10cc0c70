package main

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"example.com/inflight/grader/internal/measure"
)

// targets are the most that a grading may take, as multiples, and its fewest runs. Zero means no target.
type targets struct {
	floor, goTest, yardstick float64
	runs                     int
}

func targetsOf(s measure.Subject) targets {
	switch {
	case s.Breaks != "":
		return targets{floor: 3}
	case s.Kata == yardstick && s.Name == "reference":
		return targets{floor: 1.25, goTest: 1, runs: 3000}
	case s.Kata == yardstick:
		return targets{floor: 1.5, goTest: 1, runs: 3000}
	case s.Kata == "apiclient":
		return targets{floor: 2, yardstick: 2, runs: 500}
	}
	return targets{floor: 2, yardstick: 1.5, runs: 500}
}

// score counts the targets that were checked and missed.
type score struct{ checked, missed int }

func (s *score) judge(figure, target string, met bool) string {
	if s.checked++; met {
		return fmt.Sprintf("%s (%s)", figure, target)
	}
	s.missed++
	return fmt.Sprintf("%s (**missed** %s)", figure, target)
}

func (s *score) ratio(took, baseline time.Duration, most float64) string {
	ratio := float64(took) / float64(baseline)
	figure := fmt.Sprintf("%.2f", ratio)
	if most == 0 {
		return figure
	}
	return s.judge(figure, fmt.Sprintf("≤ %g", most), ratio <= most)
}

func (s *score) runs(runs, fewest int) string {
	if fewest == 0 {
		return strconv.Itoa(runs)
	}
	return s.judge(strconv.Itoa(runs), fmt.Sprintf("≥ %d", fewest), runs >= fewest)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%d MB", bytes/1e6)
}

// write prints the figures, and reports whether every target was met.
func (r *results) write(w io.Writer) bool {
	floor, goTest, pool := r.floor.summary(), r.goTest.summary(), r.yardstick().samples.summary()
	baselines := measure.Table{{"baseline", "time", "CPU", "peak memory"}}
	addBaseline := func(name string, s sample) {
		baselines.Add(name, seconds(s.wall), seconds(s.cpu), megabytes(s.memory))
	}
	addBaseline("the floor: `go test -race -c -vet=off` on a one-line test", floor)
	addBaseline("`go test -race -count=1` on that test", goTest)
	baselines.Write(w)

	var total score
	table := measure.Table{
		{
			"kata", "solution", "time", "× floor", "× go test", "× " + yardstick,
			"runs", "runs a second", "CPU", "peak memory",
		},
	}
	for _, t := range r.specimens {
		s, want := t.samples.summary(), targetsOf(t.Subject)
		table.Add(t.Kata, t.Name, seconds(s.wall),
			total.ratio(s.wall, floor.wall, want.floor), total.ratio(s.wall, goTest.wall, want.goTest),
			total.ratio(s.wall, pool.wall, want.yardstick),
			total.runs(s.runs, want.runs), fmt.Sprintf("%.0f", float64(s.runs)/s.wall.Seconds()),
			seconds(s.cpu), megabytes(s.memory))
	}
	table.Write(w)

	fmt.Fprintf(w, "Targets are in brackets: %d met, %d missed.\n", total.checked-total.missed, total.missed)
	fmt.Fprintf(w, "Times are medians of %d interleaved samples, each after an edit. "+
		"They include the build, and a wrong solution's shrinking.\n", len(r.goTest))
	fmt.Fprintln(w, "Runs a second are over that whole time. Peak memory is that of the largest single process.")
	if len(r.cold) > 0 {
		cold := r.cold.summary()
		fmt.Fprintf(w, "The cold first grade of %s, with empty build caches and its modules already downloaded, "+
			"took %s (%s of CPU, %s).\n",
			yardstick, seconds(cold.wall), seconds(cold.cpu), megabytes(cold.memory))
	}
	fmt.Fprintln(w, measure.Hardware())
	return total.missed == 0
}
