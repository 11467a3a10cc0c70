package report

import (
	"math"
	"strings"

	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/english"
)

const (
	noteArrow = "  ← "
	printBar  = " » "
	leastCode = 24 // code is cut no shorter than this to keep its note beside it
)

// DrawInterleaving renders a run as a table with a column for each goroutine,
// or as a list that names them if there are too many for the width. There is
// one entry in rows for each of the run's, and it may have several lines. Every
// line starts with two spaces, in which a caller may put a cursor.
func DrawInterleaving(run timeline.Interleaving, style Style) (head string, rows []string) {
	return newTextGrid(newGrid(run), style).draw()
}

// interleaving draws the table in a report, where there is little room for prints.
func (s *screen) interleaving(run timeline.Interleaving, printedLines int) {
	g := newGrid(run)
	for i, row := range g.Rows {
		if printedLines == allOutput {
			break
		}
		for j, line := range row.Printed {
			row.Printed[j] = clip(line, s.width())
		}
		if more := len(row.Printed) - printedLines + 1; more > 1 {
			g.Rows[i].Printed = append(row.Printed[:printedLines-1], "… "+english.Count(more, "more line"))
		}
	}
	head, rows := newTextGrid(g, s.Style).draw()
	for line := range strings.SplitSeq(strings.Join(append([]string{head}, rows...), "\n"), "\n") {
		s.add(line)
	}
}

// textGrid is a grid with the widths that it takes on a screen.
type textGrid struct {
	grid
	Style
	clockWidth, placeWidth int
	// nameWidth is zero unless the rows are a list, in which each names its goroutine.
	nameWidth int
	starts    []int
}

func newTextGrid(g grid, style Style) textGrid {
	t := textGrid{grid: g, Style: style, clockWidth: len("time"), placeWidth: len("line")}
	for _, row := range g.Rows {
		t.clockWidth = max(t.clockWidth, columns(row.Clock))
		t.placeWidth = max(t.placeWidth, min(columns(row.Place), style.width()/4))
	}
	if t.starts = g.columnStarts(t.room()); t.starts == nil {
		room := t.room()
		for _, name := range append([]string{"goroutine"}, g.Goroutines...) {
			t.nameWidth = max(t.nameWidth, min(columns(name), room/3), 1)
		}
		t.starts = []int{0}
	}
	return t
}

// room is what the margin leaves for the columns.
func (t textGrid) room() int { return t.Style.width() - columns(t.margin("", "", "")) }

func (t textGrid) margin(clock, place, name string) string {
	margin := padLeft(clock, t.clockWidth) + " " + padLeft(clipPath(place, t.placeWidth), t.placeWidth) + " "
	if t.nameWidth > 0 {
		margin += padRight(clip(name, t.nameWidth), t.nameWidth) + " "
	}
	return "  " + t.paint(dim, margin)
}

func (t textGrid) draw() (head string, rows []string) {
	for _, row := range t.Rows {
		rows = append(rows, t.row(row))
	}
	return t.head(), rows
}

func (t textGrid) head() string {
	if t.nameWidth > 0 {
		return t.margin("time", "line", "goroutine") + t.across(t.starts, nil)
	}
	var lines []string
	margin := t.margin("time", "line", "")
	for _, named := range t.headLines(t.starts) {
		cells := map[int]string{}
		for _, column := range named {
			cells[column] = t.paint(dim, guide) + " " + t.paint(bold, t.Goroutines[column])
		}
		lines, margin = append(lines, margin+t.across(t.starts, cells)), t.margin("", "", "")
	}
	return strings.Join(lines, "\n")
}

func (t textGrid) row(row gridRow) string {
	column, name := row.Column, t.Goroutines[row.Column]
	if t.nameWidth > 0 {
		column = 0
	}
	if row.Kind == timeline.Folded {
		name = ""
	}
	margin, edge := t.margin(row.Clock, row.Place, name), t.paint(dim, guide)
	if row.Broke {
		edge = t.paint(boldRed, "✗")
	}
	var lines []string
	for _, cell := range t.cell(row, t.room()-t.starts[column]-guideWidth) {
		lines = append(lines, margin+t.across(t.starts, map[int]string{column: edge + " " + cell}))
		margin, edge = t.margin("", "", ""), t.paint(dim, guide)
	}
	return strings.Join(lines, "\n")
}

// width is what the row's cell takes if nothing is cut.
func (r gridRow) width() int {
	widest := 0
	for _, line := range (Style{}).cell(r, math.MaxInt32) {
		widest = max(widest, columns(line))
	}
	return widest
}

// cell paints a row's lines within room. Only code is ever cut, since its line's number is beside it.
func (s Style) cell(row gridRow, room int) []string {
	var lines []string
	if row.Lead != "" && row.Printed == nil {
		for _, part := range wrap(row.Lead, room) {
			lines = append(lines, s.paint(row.ink(), part))
		}
	}
	lead := row.Lead
	for _, printed := range row.Printed {
		for _, part := range wrap(printed, room-columns(lead+printBar)) {
			lines, lead = append(lines, s.paint(dim, lead+printBar)+part), spaces(columns(lead))
		}
	}
	// follow puts text at the end of the last line if there is room, or else starts another.
	follow := func(separator string, least int, text func(room int) string) {
		if last := len(lines) - 1; last >= 0 && columns(lines[last]+separator)+least <= room {
			lines[last] += separator + text(room-columns(lines[last]+separator))
		} else {
			lines = append(lines, text(room))
		}
	}
	if row.Code != "" {
		follow(" ", min(columns(row.Code), leastCode/2), func(room int) string {
			if beside := room - columns(noteArrow+row.Note); row.Note != "" && beside >= leastCode {
				room = beside
			}
			return clip(row.Code, room)
		})
	}
	if row.Note != "" {
		arrow := "← "
		for _, part := range wrap(row.Note, room-columns(arrow)) {
			follow("  ", columns(arrow+part), func(int) string { return s.paint(row.ink(), arrow+part) })
			arrow = "  "
		}
	}
	if lines == nil {
		return []string{""}
	}
	return lines
}

// ink is the colour of a row's words. Its code has none.
func (r gridRow) ink() ink {
	switch {
	case r.Broke:
		return boldRed
	case r.Kind == timeline.Paused || r.Kind == timeline.Chose:
		return yellow
	case r.Kind == timeline.Happened:
		return cyan
	}
	return dim
}
