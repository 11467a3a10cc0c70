package report

import (
	"slices"

	"example.com/inflight/grader/timeline"
)

// linkedGrid is an interleaving as the page shows it.
type linkedGrid struct {
	Goroutines []string
	Rows       []linkedRow
}

// linkedRow is a row with its empty cells. Target is its line's id in the full source, if it is there.
type linkedRow struct {
	gridRow
	Target        anchor
	Before, After []string
}

func (c candidate) linkGrid(run timeline.Interleaving) *linkedGrid {
	g := newGrid(run)
	linked := &linkedGrid{Goroutines: g.Goroutines}
	for i, row := range g.Rows {
		l := linkedRow{gridRow: row, Before: g.Goroutines[:row.Column], After: g.Goroutines[row.Column+1:]}
		at := run.Rows[i]
		file := slices.IndexFunc(c.Files, func(f File) bool { return f.Name == at.File })
		if file >= 0 && at.Code != "" && at.Line > 0 {
			l.Target = c.lineID(file, at.Line)
		}
		linked.Rows = append(linked.Rows, l)
	}
	return linked
}

// inATable reports whether an interleaving links to a line.
func (c candidate) inATable(file string, line int) bool {
	return slices.ContainsFunc(c.Checks, func(check Check) bool {
		e := check.Explanation
		return e != nil && e.tableShows(file, line)
	})
}
