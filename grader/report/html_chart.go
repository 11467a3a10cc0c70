package report

import (
	"math"
	"slices"
	"strconv"
	"time"

	"example.com/inflight/grader/timeline"
)

// chartCells sets how many ticks a chart has: its real width is the browser's to choose.
const chartCells = 70

// chart is a timeline in percentages of the drawing's width. They go into SVG
// attributes, because the page's policy forbids inline styles.
type chart struct {
	Ticks      []chartTick
	Lanes      []chartLane
	Fault      *extent
	FaultLabel string
	Legend     []chartGlyph
	Hidden     int
	Uneven     bool
	Steps      []chartStep
	// Start is the step to open on: the one that shows the fault.
	Start int
}

type percent float64

func (p percent) String() string {
	return strconv.FormatFloat(math.Round(float64(p)*100)/100, 'f', -1, 64) + "%"
}

type extent struct{ X, Width percent }

type chartTick struct {
	X     percent
	Label string
}

type chartLane struct {
	Label, Note string
	Spans       []chartSpan
	Marks       []chartMark
}

type chartSpan struct {
	extent
	Running bool
	Title   string
}

type chartGlyph struct{ Symbol, Meaning string }

type chartMark struct {
	chartGlyph
	X     percent
	Shift int // in pixels, to clear the marks already at this place
	Title string
}

type chartStep struct {
	timeline.Step
	X       percent
	Clock   string
	AtFault bool
}

func newChart(t timeline.Timeline) *chart {
	if len(t.Lanes) == 0 && len(t.Steps) == 0 {
		return nil
	}
	a := newAxis(t, chartCells)
	place := func(cell float64) percent { return percent(100 * cell / max(a.length(), 1)) }
	stretch := func(w timeline.Window) extent {
		const sliver = 0.4 // so that an instant can be seen
		return extent{place(a.at(w.From)), max(place(a.at(w.To)-a.at(w.From)), sliver)}
	}
	c := &chart{Hidden: t.Hidden, Uneven: a.uneven}
	for _, t := range a.ticks {
		// A label needs about a hundredth of the width for each character and a half.
		if n := len(c.Ticks); n == 0 || place(t.cell)-c.Ticks[n-1].X >= 1.5*percent(len(t.label)+1) {
			c.Ticks = append(c.Ticks, chartTick{place(t.cell), t.label})
		}
	}
	if t.Fault != nil {
		const least = 1.4 // wide enough to show on both sides of the cursor
		fault := stretch(*t.Fault)
		if fault.Width < least {
			fault = extent{fault.X - least/2, fault.Width + least}
		}
		c.Fault, c.FaultLabel = &fault, faultLabel(t)
	}
	var used []glyph
	for _, lane := range t.Lanes {
		drawn := chartLane{Label: lane.Label, Note: lane.Note}
		for _, span := range lane.Spans {
			g := waitingGlyph
			if span.State == timeline.Running {
				g = runningGlyph
			} else if instantaneous(span.Window) {
				continue
			}
			title := glyphs[g].meaning + " " + during(t, span.Window)
			drawn.Spans = append(drawn.Spans, chartSpan{stretch(span.Window), g == runningGlyph, title})
			used = append(used, g)
		}
		for _, mark := range lane.Marks {
			g := markGlyph(mark.Kind)
			m := chartMark{
				chartGlyph: g.forChart(), X: place(a.at(mark.At)),
				Title: glyphs[g].meaning + " at " + timeline.Clock(mark.At),
			}
			for _, other := range drawn.Marks {
				if math.Abs(float64(other.X-m.X)) < 1 && other.Symbol != m.Symbol {
					m.Shift = other.Shift + 14
				}
			}
			drawn.Marks, used = append(drawn.Marks, m), append(used, g)
		}
		c.Lanes = append(c.Lanes, drawn)
	}
	slices.Sort(used)
	for _, g := range slices.Compact(used) {
		c.Legend = append(c.Legend, g.forChart())
	}
	var steps []timeline.Step
	steps, c.Start = stepsToFault(t)
	for i, step := range steps {
		atFault := t.Fault != nil && i == c.Start || i > c.Start && stillBroken(step.At, t.Fault)
		c.Steps = append(c.Steps, chartStep{step, place(a.at(step.At)), tickLabel(step.At), atFault})
	}
	return c
}

// stepsToFault finds the step that shows the fault, and adds one if nothing happens as the fault begins.
// A fault with no place, such as a deadlock, shows in the last step.
func stepsToFault(t timeline.Timeline) (steps []timeline.Step, fault int) {
	if t.Fault == nil || len(t.Steps) == 0 {
		return t.Steps, len(t.Steps) - 1
	}
	from, to := t.Fault.From-rounding, t.Fault.To+rounding
	broke := func(s timeline.Step) bool { return s.Broke && from <= s.At && s.At <= to }
	if i := slices.IndexFunc(t.Steps, broke); i >= 0 {
		return t.Steps, i
	}
	var last timeline.Step
	next := 0
	for ; next < len(t.Steps) && t.Steps[next].At <= t.Fault.From+rounding; next++ {
		last = t.Steps[next]
	}
	if next > 0 && last.At >= from {
		return t.Steps, next - 1
	}
	last.At, last.Text = t.Fault.From, "the rule is broken from here"
	return slices.Insert(slices.Clone(t.Steps), next, last), next
}

func (g glyph) forChart() chartGlyph { return chartGlyph{glyphs[g].symbol, glyphs[g].meaning} }

// stillBroken leaves out a fault's last instant, by when it is over.
func stillBroken(at time.Duration, fault *timeline.Window) bool {
	return fault != nil && at < fault.To-rounding
}
