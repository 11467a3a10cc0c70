package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
)

// glyph is one cell of a lane. The legend follows this order.
type glyph int

const (
	blankGlyph glyph = iota
	runningGlyph
	briefGlyph
	waitingGlyph
	succeededGlyph
	failedGlyph
	cancelledGlyph
	refusedGlyph
)

var glyphs = [...]struct {
	symbol, meaning string
	ink             ink
}{
	blankGlyph:     {" ", "", normal},
	runningGlyph:   {"█", "running", cyan},
	briefGlyph:     {"▌", "ran briefly", cyan},
	waitingGlyph:   {"·", "waiting", normal},
	succeededGlyph: {"✓", "succeeded", green},
	failedGlyph:    {"✗", "failed", red},
	cancelledGlyph: {"⊘", "cancelled", yellow},
	refusedGlyph:   {"○", "refused", normal},
}

func markGlyph(kind timeline.MarkKind) glyph {
	switch kind {
	case timeline.Succeeded:
		return succeededGlyph
	case timeline.Cancelled:
		return cancelledGlyph
	case timeline.Refused:
		return refusedGlyph
	}
	return failedGlyph
}

const (
	maxChart = 70 // wider bars are no easier to compare
	// overhang is the cells past the last instant, for things that happen together then.
	overhang = 3
)

// DrawTimeline renders a timeline as lines of text: a time axis, a row for each
// lane, the fault and a legend.
func DrawTimeline(t timeline.Timeline, style Style) string {
	s := screen{Style: style}
	s.timeline(t)
	return s.String()
}

func (s *screen) timeline(t timeline.Timeline) {
	if len(t.Lanes) == 0 {
		if t.Fault != nil {
			s.hang("  ", red, faultLabel(t))
		}
		s.legend(nil, t.Hidden, false)
		return
	}
	labelWidth, noteWidth := 0, 0
	for _, lane := range t.Lanes {
		labelWidth = max(labelWidth, min(columns(plain.Line(lane.Label)), s.width()/4))
		noteWidth = max(noteWidth, columns(plain.Line(lane.Note)))
	}
	margin := 2 + labelWidth + 2
	free := s.width() - margin - overhang - 1
	a := newAxis(t, min(max(free-noteWidth, free*2/5), maxChart))

	var rows [][]glyph
	chartWidth := 0
	for _, lane := range t.Lanes {
		row := laneCells(lane, a)
		rows, chartWidth = append(rows, row), max(chartWidth, len(row))
	}
	s.add(spaces(margin) + s.paint(dim, tickRow(a, s.width()-margin)))
	for i, lane := range t.Lanes {
		label := padRight(clip(plain.Line(lane.Label), labelWidth), labelWidth)
		lead := "  " + label + "  " + padRight(s.paintCells(rows[i]), chartWidth+1)
		for _, line := range wrap(plain.Line(lane.Note), s.width()-columns(lead)) {
			s.add(lead + line)
			lead = spaces(columns(lead))
		}
	}
	if t.Fault != nil {
		s.faultRow(t, a, margin)
	}
	s.legend(slices.Concat(rows...), t.Hidden, a.uneven)
}

func laneCells(lane timeline.Lane, a axis) []glyph {
	row := make([]glyph, int(math.Round(a.length()))+overhang)
	for _, span := range lane.Spans {
		from, to := a.cell(span.From), a.cell(span.To)
		fill := waitingGlyph
		if span.State == timeline.Running {
			fill = runningGlyph
		}
		for i := from; i < to; i++ {
			row[i] = fill
		}
	}
	// Whatever takes no whole cell is drawn last, so that a span cannot hide it.
	for _, span := range lane.Spans {
		at := a.cell(span.From)
		switch {
		case at < a.cell(span.To):
		case span.State == timeline.Running && row[at] != runningGlyph:
			row[at] = briefGlyph
		case row[at] == blankGlyph && !instantaneous(span.Window):
			row[at] = waitingGlyph
		}
	}
	marks := slices.SortedStableFunc(slices.Values(lane.Marks), func(x, y timeline.Mark) int {
		return cmp.Compare(a.cell(x.At), a.cell(y.At))
	})
	for _, mark := range marks {
		at, g := a.cell(mark.At), markGlyph(mark.Kind)
		for last := at + overhang - 1; at < last && row[at] != g && hidesEvent(row, at); {
			at++
		}
		row[at] = g
	}
	for len(row) > 0 && row[len(row)-1] == blankGlyph {
		row = row[:len(row)-1]
	}
	return row
}

// hidesEvent reports whether drawing over a cell would erase all trace of something.
func hidesEvent(row []glyph, at int) bool {
	if row[at] == runningGlyph {
		return (at == 0 || row[at-1] != runningGlyph) && row[at+1] != runningGlyph
	}
	return row[at] != blankGlyph && row[at] != waitingGlyph
}

func (s *screen) paintCells(row []glyph) string {
	var b strings.Builder
	for len(row) > 0 {
		n := 1
		for n < len(row) && row[n] == row[0] {
			n++
		}
		g := glyphs[row[0]]
		b.WriteString(s.paint(g.ink, strings.Repeat(g.symbol, n)))
		row = row[n:]
	}
	return b.String()
}

// tickRow starts each label at its cell, and leaves out those that have no room.
func tickRow(a axis, width int) string {
	row := ""
	for _, t := range a.ticks {
		at := int(t.cell)
		if (row == "" || at > len(row)) && at+len(t.label) <= width {
			row = padRight(row, at) + t.label
		}
	}
	return row
}

func (s *screen) faultRow(t timeline.Timeline, a axis, margin int) {
	fault := t.Fault
	start := margin + a.cell(fault.From)
	carets := strings.Repeat("^", max(a.cell(fault.To)-a.cell(fault.From), 1))
	switch label := faultLabel(t); {
	case start+len(carets)+1+len(label) <= s.width():
		s.add(spaces(start) + s.paint(red, carets+" "+label))
	case start-1-len(label) >= 2:
		s.add(spaces(start-1-len(label)) + s.paint(red, label+" "+carets))
	case len(label)+6 <= len(carets):
		s.add(spaces(start) + s.paint(red, "^^ "+label+" "+carets[len(label)+4:]))
	default:
		s.add(spaces(start) + s.paint(red, carets))
		s.hang("  ", red, label)
	}
}

func (s *screen) legend(used []glyph, hidden int, uneven bool) {
	var items []string
	for g, look := range glyphs {
		if glyph(g) != blankGlyph && slices.Contains(used, glyph(g)) {
			items = append(items, s.paint(look.ink, look.symbol)+" "+s.paint(dim, look.meaning))
		}
	}
	if uneven {
		items = append(items, s.paint(dim, "(not to scale)"))
	}
	if hidden > 0 {
		items = append(items, s.paint(dim, "("+strconv.Itoa(hidden)+" more not shown)"))
	}
	s.flow("  ", "  ", items)
}
