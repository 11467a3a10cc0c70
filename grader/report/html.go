package report

import (
	"bufio"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/shell"
)

var (
	//go:embed page/report.html
	pageHTML string
	//go:embed page/feedback.html
	feedbackHTML string
	//go:embed page/similar.html
	similarHTML string
	//go:embed page/report.css
	pageCSS string
	//go:embed page/report.js
	pageJS string
)

// pageTemplate is parsed on first use, so that other formats do not pay for it.
var pageTemplate = sync.OnceValue(func() *template.Template {
	// The template escapes markup; line and text deal with bidi and control characters.
	funcs := template.FuncMap{"line": plain.Line, "text": plain.Text, "join": strings.Join, "count": english.Count}
	return template.Must(template.New("page").Funcs(funcs).Parse(pageHTML + feedbackHTML + similarHTML))
})

type page struct {
	Title, Totals string
	Policy        string
	CSS           template.CSS
	JS            template.JS
	Tables        []pageTable
	Several       bool
	Author        candidate // of a page of feedback, which has no tables
}

// pageTable is the candidates for one kata.
type pageTable struct {
	Kata, Folder string
	Rules        []Check
	Candidates   []candidate
}

// candidate is a Result as the page shows it. The costly parts are methods, so
// that only one candidate's are in memory at a time.
type candidate struct {
	Result
	ID     anchor
	Name   string
	folder string // what Name leaves off
	rules  []Check
}

func (r Report) writeHTML(w io.Writer) error {
	p := page{Totals: r.totals(), Several: len(r.Results) > 1}
	var katas []string
	anchors := anchorSet{}
	for _, part := range r.byKata() {
		part = part.ranked()
		folder, names := part.shortNames()
		table := pageTable{Kata: part.Results[0].Kata, Folder: folder, Rules: part.rules()}
		for i, result := range part.Results {
			table.Candidates = append(table.Candidates, candidate{
				Result: result, ID: anchors.claim(result.Submission), Name: names[i],
				folder: folder, rules: table.Rules,
			})
		}
		p.Tables, katas = append(p.Tables, table), append(katas, table.Kata)
	}
	p.Title = strings.TrimSuffix("Inflight report: "+strings.Join(katas, ", "), ": ")
	return writePage(w, "page", p)
}

func writePage(w io.Writer, name string, p page) error {
	// A browser hashes these after turning CRLF into LF, and a checkout may have CRLF.
	css, js := strings.ReplaceAll(pageCSS, "\r\n", "\n"), strings.ReplaceAll(pageJS, "\r\n", "\n")
	p.CSS, p.JS = template.CSS(css), template.JS(js)
	p.Policy = fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hashSource(css), hashSource(js))
	out := bufio.NewWriter(w)
	if err := pageTemplate().ExecuteTemplate(out, name, p); err != nil {
		return err
	}
	return out.Flush()
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// ruleView is a check as the page shows it.
type ruleView struct {
	Check
	ID              anchor
	Symbol, Meaning string
	Outcome         outcome
	// Rank sorts the worst first.
	Rank int
}

func (v ruleView) Sentence() string { return v.sentence() }

func (c candidate) view(check Check) ruleView {
	o := c.outcome(check)
	symbol, _ := c.cell(check).look()
	return ruleView{
		Check: check, ID: c.ID.within(check.Rule), Symbol: symbol, Meaning: c.cell(check).meaning(),
		Outcome: o, Rank: slices.Index([]outcome{broken, missed, skipped, held}, o),
	}
}

func (c candidate) views(keep func(Check) bool) []ruleView {
	var views []ruleView
	for _, check := range c.Checks {
		if c.judged() && keep(check) {
			views = append(views, c.view(check))
		}
	}
	return views
}

// Cells is the candidate's row of the table. A rule that was not judged has no outcome.
func (c candidate) Cells() []ruleView {
	cells := make([]ruleView, len(c.rules))
	for i, rule := range c.rules {
		if check, ok := c.check(rule.Rule); ok && c.judged() {
			cells[i] = c.view(check)
		}
	}
	return cells
}

// CauseColumns is how many columns a cause spans: the count of stretch rules, and each rule.
func (c candidate) CauseColumns() int { return 1 + len(c.rules) }

func (c candidate) RequiredRules() []ruleView {
	return c.views(func(check Check) bool { return check.Required })
}

func (c candidate) StretchRules() []ruleView {
	return c.views(func(check Check) bool { return !check.Required })
}

// Questions follow the order of the failures, and end with the stretch rules.
func (c candidate) Questions() []ruleView {
	var views []ruleView
	for _, check := range append(c.clearestFirst(), c.checksThat(missed)...) {
		if check.Ask != "" {
			views = append(views, c.view(check))
		}
	}
	return views
}

// RowID names the candidate's row of the table.
func (c candidate) RowID() anchor { return c.ID.section("row") }

func (c candidate) Judged() bool { return c.judged() }

func (c candidate) Headline() string { return c.headline() }

func (c candidate) Skips() []skip { return c.skips() }

func (c candidate) Rerun() string { return c.rerun() }

func (c candidate) SearchTerms() string { return c.searchTerms() }

func (c candidate) Covered() string { return c.covered(math.MaxInt) }

func (c candidate) VerdictRank() int {
	return slices.Index([]Verdict{Pass, Fail, Invalid, Error}, c.Verdict)
}

type tally struct{ Held, Total int }

func (c candidate) Stretch() tally {
	kept, total := c.tally(false)
	return tally{kept, total}
}

func (c candidate) ScoreCell() string { return c.scoreCell() }

func (c candidate) ScoreID() anchor { return c.ID.section("score") }

func (c candidate) Breakdown() *Scoring { return c.breakdown() }

// Gist says in a few words why the verdict is what it is.
func (c candidate) Gist() string {
	if !c.judged() {
		return c.cause(3 * defaultWidth)
	}
	var parts []string
	if names := ruleNames(causesFirst(c.checksThat(broken))); names != nil {
		parts = append(parts, "breaks "+strings.Join(names, ", "))
	}
	if names := ruleNames(c.checksThat(missed)); names != nil {
		parts = append(parts, "misses stretch "+strings.Join(names, ", "))
	}
	if n := len(c.checksThat(skipped)); n > 0 {
		parts = append(parts, english.Count(n, "rule")+" skipped")
	}
	if c.unfinished() {
		parts = append(parts, "could not be judged further, so read it")
	}
	if parts == nil {
		parts = append(parts, "keeps every rule")
	}
	if len(c.Libraries) > 0 {
		parts = append(parts, "uses "+strings.ReplaceAll(strings.Join(c.Libraries, ", "), "golang.org/", ""))
	}
	return strings.Join(parts, "; ")
}

// failureView is a broken rule with its explanation made ready to draw.
type failureView struct {
	ruleView
	// CauseID is set if the failure follows from one above it.
	CauseID    anchor
	Grid       *linkedGrid
	Chart      *chart
	Excerpt    []linkedLine
	Recurrence string
	// The commands that step through it.
	ByRule, ByToken string
}

func (c candidate) FailureViews() []failureView {
	var failures []failureView
	checks := c.clearestFirst()
	for i, check := range checks {
		failure := failureView{ruleView: c.view(check)}
		if hasRule(checks[:i], check.Follows) {
			cause, _ := c.check(check.Follows)
			failure.CauseID = c.view(cause).ID
		}
		if check.Replay != "" {
			failure.ByRule = shell.Join(c.traceByRule(check.Rule)...)
			failure.ByToken = shell.Join(c.command("trace", "--replay", check.Replay)...)
		}
		if e := check.Explanation; e != nil {
			failure.Excerpt, failure.Recurrence = c.Excerpt(e.sitesBesideTable()), e.recurrence()
			if e.Interleaving != nil {
				failure.Grid = c.linkGrid(*e.Interleaving)
			} else if e.Timeline != nil {
				failure.Chart = newChart(*e.Timeline)
			}
		}
		failures = append(failures, failure)
	}
	return failures
}
