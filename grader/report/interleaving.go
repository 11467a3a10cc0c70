package report

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
)

// grid is an interleaving as every format describes it. Its text is safe to show.
type grid struct {
	Goroutines []string
	Rows       []gridRow
}

// gridRow has one cell, which reads Lead, Code, Note. Any of them may be empty.
type gridRow struct {
	Clock  string // empty while the time stays the same
	Place  string // the line's number, with its file if the table has several
	Column int
	Kind   timeline.RowKind
	Broke  bool

	Lead, Code, Note string
	Printed          []string
}

const brokenHere = "broken here"

func newGrid(run timeline.Interleaving) grid {
	var g grid
	for _, name := range run.Goroutines {
		g.Goroutines = append(g.Goroutines, plain.Line(name))
	}
	if len(g.Goroutines) == 0 {
		g.Goroutines = []string{""}
	}
	var files []string
	for _, row := range run.Rows {
		if row.Line > 0 && !slices.Contains(files, row.File) {
			files = append(files, row.File)
		}
	}
	clock := ""
	for _, row := range run.Rows {
		r := wordRow(row)
		if row.Kind != timeline.Folded {
			r.Column = max(min(row.Goroutine, len(g.Goroutines)-1), 0)
			if now := timeline.Clock(row.At); now != clock {
				r.Clock, clock = now, now
			}
		}
		if row.Line > 0 {
			r.Place = strconv.Itoa(row.Line)
			if len(files) > 1 { // they are of one package, so their folder tells none apart
				r.Place = plain.Line(path.Base(row.File)) + ":" + r.Place
			}
		}
		g.Rows = append(g.Rows, r)
	}
	return g
}

func wordRow(row timeline.Row) gridRow {
	r := gridRow{Kind: row.Kind, Broke: row.Broke, Code: plain.Line(strings.ReplaceAll(row.Code, "\t", " "))}
	switch text := plain.Line(row.Text); {
	case row.Kind == timeline.Printed:
		r.Lead, r.Code = "prints", ""
		r.Printed = strings.Split(plain.Text(strings.TrimRight(row.Text, "\r\n")), "\n")
	case row.Kind == timeline.Folded:
		r.Lead = "⋮ " + text
	case r.Code == "":
		r.Lead = text
	case row.Kind == timeline.Paused: // the words come first, or the line would seem to have run
		r.Lead = text + " before"
	default:
		r.Note = text
	}
	if row.Broke {
		r.Note = strings.TrimPrefix(r.Note+"; "+brokenHere, "; ")
	}
	return r
}

// sitesBesideTable leaves out the sites whose lines the interleaving shows.
func (e Explanation) sitesBesideTable() []Site {
	return slices.DeleteFunc(slices.Clone(e.Sites), func(site Site) bool { return e.tableShows(site.File, site.Line) })
}

func (e Explanation) tableShows(file string, line int) bool {
	return e.Interleaving != nil && slices.ContainsFunc(e.Interleaving.Rows, func(row timeline.Row) bool {
		return row.Code != "" && row.File == file && row.Line == line
	})
}
