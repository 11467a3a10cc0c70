package report

import (
	"html/template"
	"slices"
	"strings"

	"example.com/inflight/internal/plain"
)

// A match shows no more than this, however large the sources are.
const mostMatchedRows, widestMatchedLine = 400, 200

// matchView is a Match with its lines side by side.
type matchView struct {
	Label    string
	Share    int
	Other    anchor // of another candidate
	Passages [][]matchedRow
	Cut      bool
}

type matchedRow struct{ Own, Other matchedLine }

type matchedLine struct {
	Place string
	Code  template.HTML
}

// HasSimilar reports whether the table needs a column for matches.
func (t pageTable) HasSimilar() bool {
	return slices.ContainsFunc(t.Candidates, func(c candidate) bool { return len(c.Similar) > 0 })
}

func (c candidate) SimilarID() anchor { return c.ID.section("similar") }

func (c candidate) Resemblance() string { return c.resemblance(c.folder) }

func (c candidate) SimilarCaution() string { return similarCaution }

func (c candidate) Matches() (views []matchView) {
	own := quoter{Result: c.Result, lines: map[string][]string{}}
	for _, m := range c.Similar {
		view := matchView{Label: m.label(c.folder), Share: m.Share}
		if m.Submission != "" {
			view.Other = anchorOf(m.Submission)
		}
		other, room := quoter{Result: Result{Files: m.Files}, lines: map[string][]string{}}, mostMatchedRows
		for _, passage := range m.Passages {
			if view.Cut = room == 0; view.Cut {
				break
			}
			left, right := own.quote(passage.Own, room), other.quote(passage.Other, room)
			rows := make([]matchedRow, max(len(left), len(right)))
			for i, line := range left {
				rows[i].Own = line
			}
			for i, line := range right {
				rows[i].Other = line
			}
			view.Passages, room = append(view.Passages, rows), room-len(rows)
			view.Cut = room == 0
		}
		views = append(views, view)
	}
	return views
}

// quoter splits each of a result's files only once.
type quoter struct {
	Result
	lines map[string][]string
}

// quote gives at most that many lines. It leaves out blank ones and comments, so that the two sides stay level.
func (q quoter) quote(lines Lines, most int) (quoted []matchedLine) {
	if q.lines[lines.File] == nil {
		q.lines[lines.File] = q.sourceLines(lines.File)
	}
	source := q.lines[lines.File]
	for n := max(lines.From, 1); n <= min(lines.To, len(source)) && len(quoted) < most; n++ {
		code := source[n-1][:min(len(source[n-1]), 4*widestMatchedLine)]
		if bare := strings.TrimSpace(code); bare == "" || strings.HasPrefix(bare, "//") {
			continue
		}
		place := excerptLine{File: plain.Line(lines.File), Number: n}.Location()
		if len(q.Files) == 1 || len(quoted) > 0 {
			place = place[strings.LastIndexByte(place, ':')+1:]
		}
		code = clip(plain.Text(strings.ReplaceAll(code, "\t", "  ")), widestMatchedLine)
		quoted = append(quoted, matchedLine{place, highlight(code)[0]})
	}
	return quoted
}
