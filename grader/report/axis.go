package report

import (
	"math"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/timeline"
)

const (
	// rounding is the slack that the contracts allow on a wait. Times this close are one instant.
	rounding     = time.Microsecond
	cellsPerTick = 10
)

// axis places a timeline's instants on a row of cells, for both text and HTML.
type axis struct {
	instants []time.Duration // the earliest time of each cluster, ascending
	cells    []float64       // where each instant lies
	ticks    []tick
	// uneven is set when instants are spaced equally, because to scale they would collapse.
	uneven bool
}

type tick struct {
	cell  float64
	label string
}

// newAxis lays t out over at most room cells.
func newAxis(t timeline.Timeline, room int) axis {
	a := axis{instants: instants(t)}
	gaps := len(a.instants) - 1
	end := a.instants[gaps].Round(rounding)
	step := tickStep(float64(end) * cellsPerTick / float64(room))
	collapsed := 0
	for i, at := range a.instants {
		a.cells = append(a.cells, float64(at.Round(rounding))*cellsPerTick/step)
		if i > 0 && a.cells[i]-a.cells[i-1] < 0.5 {
			collapsed++
		}
	}
	if a.uneven = collapsed*2 >= gaps && collapsed > 0 && room >= 2*gaps; a.uneven {
		for i, at := range a.instants {
			a.cells[i] = float64(i * min(room/gaps, cellsPerTick+2))
			a.ticks = append(a.ticks, tick{a.cells[i], tickLabel(at)})
		}
		return a
	}
	for i := 0.0; i*step <= float64(end); i++ {
		a.ticks = append(a.ticks, tick{i * cellsPerTick, tickLabel(time.Duration(i * step))})
	}
	return a
}

// at is the cell of any time. One between two instants is placed in proportion.
func (a axis) at(d time.Duration) float64 {
	i, exact := slices.BinarySearch(a.instants, d)
	switch {
	case exact || i == 0:
		return a.cells[i]
	case i == len(a.instants) || d-a.instants[i-1] <= rounding:
		return a.cells[i-1]
	}
	share := float64(d-a.instants[i-1]) / float64(a.instants[i]-a.instants[i-1])
	return a.cells[i-1] + share*(a.cells[i]-a.cells[i-1])
}

func (a axis) cell(d time.Duration) int { return int(math.Round(a.at(d))) }

func (a axis) length() float64 { return a.cells[len(a.cells)-1] }

func instants(t timeline.Timeline) []time.Duration {
	times := []time.Duration{0, t.End}
	if t.Fault != nil {
		times = append(times, t.Fault.From, t.Fault.To)
	}
	for _, lane := range t.Lanes {
		for _, span := range lane.Spans {
			times = append(times, span.From, span.To)
		}
		for _, mark := range lane.Marks {
			times = append(times, mark.At)
		}
	}
	slices.Sort(times)
	distinct := []time.Duration{0}
	for _, at := range times {
		if at-distinct[len(distinct)-1] > rounding {
			distinct = append(distinct, at)
		}
	}
	return distinct
}

// tickStep is the smallest round interval, in nanoseconds, that is at least least.
func tickStep(least float64) float64 {
	const day = 24 * time.Hour
	unit := 10 * time.Microsecond
	if least > float64(10*time.Second) {
		for _, step := range []time.Duration{
			20 * time.Second, 30 * time.Second, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute,
			20 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour,
		} {
			if float64(step) >= least {
				return float64(step)
			}
		}
		unit = day
	}
	for scale := float64(unit); ; scale *= 10 {
		for _, factor := range []float64{1, 2, 2.5, 5} {
			if factor*scale >= least {
				return factor * scale
			}
		}
	}
}

// tickLabel is timeline.Clock without trailing zero units: 2h, not 2h0m0s.
func tickLabel(d time.Duration) string {
	label := timeline.Clock(d)
	if strings.HasSuffix(label, "m0s") {
		label = strings.TrimSuffix(label, "0s")
	}
	if strings.HasSuffix(label, "h0m") {
		label = strings.TrimSuffix(label, "0m")
	}
	return label
}

func instantaneous(w timeline.Window) bool { return w.To-w.From <= rounding }

// faultLabel describes the window in which a rule was broken. The timeline must have one.
func faultLabel(t timeline.Timeline) string { return "broken " + during(t, *t.Fault) }

// during words a window as a failure's message does. The end of an endless timeline is only where its drawing stops.
func during(t timeline.Timeline, w timeline.Window) string {
	switch {
	case instantaneous(w):
		return "at " + tickLabel(w.From)
	case t.Endless && w.To >= t.End:
		return "for ever from " + tickLabel(w.From)
	}
	return "from " + tickLabel(w.From) + " to " + tickLabel(w.To)
}
