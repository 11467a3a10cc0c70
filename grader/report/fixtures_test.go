package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/timeline"
)

const ms = time.Millisecond

const sampleSource = `package pool

// Run runs tasks, at most limit at once.
func Run(tasks []func(), limit int) error {
	if limit < 1 {
		return errors.New("limit must be at least 1")
	}
	var next atomic.Int64
	for range limit {
		go func() {
			i := int(next.Load())
			next.Add(1)
			tasks[i]()
		}()
	}
	return nil
}
`

var poolRules = strings.Fields("limit keeps-busy order empty once fail-fast cancel bad-args isolated no-leaks no-races terminates panic few-goroutines")

func span(state timeline.State, from, to time.Duration) timeline.Span {
	return timeline.Span{Window: timeline.Window{From: from, To: to}, State: state}
}

func passing(name string) Result {
	r := Result{
		Kata: "pool", Submission: name, Verdict: Pass, Score: 100, Seed: 1, Runs: 1200,
		SourceHash: strings.Repeat("0123456789abcdef", 4), SuiteVersion: "fedcba987654", GoVersion: "go1.26.0",
		Isolation: Confined, Files: []File{{"pool.go", sampleSource}},
	}
	for i, rule := range poolRules {
		r.Checks = append(r.Checks, Check{Rule: rule, Required: i < 12, Status: Held})
	}
	return r
}

// with replaces checks by rule, and fails the result if a required one is broken.
func with(r Result, checks ...Check) Result {
	for _, c := range checks {
		for i, old := range r.Checks {
			if old.Rule == c.Rule {
				c.Required = old.Required
				r.Checks[i] = c
			}
		}
		if c.Required && c.Status == Broken {
			r.Verdict = Fail
		}
	}
	if r.Verdict == Fail {
		r.Score, r.Scoring = 0, &Scoring{}
		for i, c := range r.Checks[:12] {
			part := ScorePart{Name: c.Rule, Of: 7 + i%2}
			if c.Status == Held {
				part.Points = part.Of
			}
			r.Score, r.Scoring.Parts = r.Score+part.Points, append(r.Scoring.Parts, part)
		}
		r.Scoring.Parts = append(r.Scoring.Parts, ScorePart{Name: "pass", Of: 10, Why: "only for a pass"})
	}
	return r
}

func idleTimeline() *timeline.Timeline {
	return &timeline.Timeline{
		End: 100 * ms, Fault: &timeline.Window{From: 10 * ms, To: 80 * ms}, Hidden: 2,
		Lanes: []timeline.Lane{
			{Label: "a", Spans: []timeline.Span{span(timeline.Running, 0, 80*ms)}},
			{Label: "b", Spans: []timeline.Span{span(timeline.Running, 0, 10*ms)}},
			{
				Label: "c", Note: "waited 70ms too long",
				Spans: []timeline.Span{span(timeline.Waiting, 0, 80*ms), span(timeline.Running, 80*ms, 100*ms)},
				Marks: []timeline.Mark{{At: 100 * ms, Kind: timeline.Failed}},
			},
		},
		Steps: []timeline.Step{
			{Text: "a starts", Running: []string{"a"}, Waiting: []string{"b", "c"}},
			{Text: "b starts", Running: []string{"a", "b"}, Waiting: []string{"c"}},
			{At: 10 * ms, Text: "b ends", Running: []string{"a"}, Waiting: []string{"c"}, Results: []string{"b ok"}},
			{At: 80 * ms, Text: "a ends and c starts", Running: []string{"c"}, Results: []string{"a ok", "b ok"}},
			{At: 100 * ms, Text: "c fails", Results: []string{"a ok", "b ok", "c failed"}},
		},
	}
}

func idleSlot(rule string) Check {
	return Check{
		Rule: rule, Status: Broken, Message: "a slot sat idle from 10ms to 80ms while c waited (limit 2)",
		Ask: "What should wake the next job?",
		Explanation: &Explanation{
			Scenario: "3 tasks, limit 2", Timeline: idleTimeline(), Recurred: 1, Reruns: 1,
			Sites:  []Site{{"pool.go", 12, "paused here"}},
			Output: "starting\n",
			Hint:   "Fixed chunks wait for their slowest task. Start the next task when any one ends.",
		},
	}
}

func lostUpdate() *timeline.Interleaving {
	at := func(goroutine int, kind timeline.RowKind, line int, text string) timeline.Row {
		code := strings.TrimSpace(strings.Split(sampleSource, "\n")[line-1])
		return timeline.Row{Goroutine: goroutine, Kind: kind, File: "pool.go", Line: line, Code: code, Text: text}
	}
	return &timeline.Interleaving{
		Goroutines: []string{"Run", "go at line 10", "go at line 10 (2nd)"},
		Rows: []timeline.Row{
			at(0, timeline.Ran, 10, ""),
			{Kind: timeline.Folded, Text: "7 more steps"},
			at(1, timeline.Ran, 11, ""),
			at(1, timeline.Paused, 12, "paused"),
			at(2, timeline.Ran, 11, ""),
			{Goroutine: 2, Kind: timeline.Printed, Text: "took 0\n"},
			at(2, timeline.Happened, 13, "a starts"),
			{Goroutine: 1, At: 10 * ms, Kind: timeline.Happened, Text: "a starts", Broke: true},
		},
	}
}

func ranTwice(rule string) Check {
	return Check{Rule: rule, Status: Broken, Message: "a ran twice", Replay: "t0ken", Explanation: &Explanation{
		Scenario: "2 tasks, limit 2", Timeline: idleTimeline(), Interleaving: lostUpdate(), Recurred: 1, Reruns: 1,
		Sites: []Site{{"pool.go", 12, "paused here"}, {"pool.go", 8, "declared"}},
		Hint:  "Two steps are not one.",
	}}
}

func following(rule, cause string) Check {
	c := idleSlot(rule)
	c.Follows, c.Message, c.Explanation.Scenario = cause, "b never ran", "1 task"
	return c
}

func failing(name string) Result {
	return with(passing(name), idleSlot("keeps-busy"),
		Check{Rule: "panic", Status: Broken, Message: "a task's panic ended the program", Ask: "Where does a panic land?"},
		Check{Rule: "no-races", Status: Skipped, Message: "there is no C compiler"})
}

func unjudged(name string, verdict Verdict, message string) Result {
	r := passing(name)
	r.Verdict, r.Score, r.Message, r.Runs, r.Isolation = verdict, 0, message, 0, NotRun
	for i := range r.Checks {
		r.Checks[i].Status, r.Checks[i].Message = Skipped, "it was not run"
	}
	return r
}

func invalid(name string) Result {
	r := unjudged(name, Invalid, "it does not compile")
	r.Sites = []Site{{"pool.go", 8, "undefined: atomic"}}
	return r
}

func untouched() Result {
	r := unjudged("katas/pool", Fail, "Nothing to grade yet. Write Run in katas/pool/pool.go.")
	r.Untouched = true
	return r
}

func mixed() Report {
	library := passing("round2/zoë.go")
	library.Libraries = []string{"golang.org/x/sync/errgroup"}
	return New(failing("round2/c10.go"), library, invalid("round2/c2.zip"),
		unjudged("round2/c3", Error, "the disk is full"), with(passing("round2/c9.go"), idleSlot("limit"), idleSlot("once")))
}

func crowd(n int) Report {
	var results []Result
	for i := range n {
		name := fmt.Sprintf("pile/candidate-%d.go", i+1)
		r := []Result{passing(name), failing(name), failing(name), invalid(name)}[i%4]
		r.Files[0].Text += strings.Repeat("var _ = func() string { return \"filler\" } // more source\n", 100)
		results = append(results, r)
	}
	return New(results...)
}

// payload is markup, a formula, terminal escapes, a bidi override and invalid UTF-8 at once.
const payload = "=1+1\"'></title></script><img src=x onerror=window.ran=1><script>window.ran=1</script>]]>\x1b[2J\u009b\u202e\x00\x7f\r\xff\nPASS forged"

// hostile has the payload in every field that holds text.
func hostile(verdict Verdict) Result {
	p := payload
	sites := []Site{{p, 1, p}, {p, 2, p}}
	list := []string{p}
	return Result{
		Scoring: &Scoring{Note: p, Parts: []ScorePart{{Name: p, Of: 90, Why: p}, {Name: p, Of: 10}}},
		Kata:    p, Submission: p, Verdict: verdict, Message: strings.ReplaceAll(p, "\n", " "), Sites: sites, Notes: list, Libraries: list,
		SourceHash: p, SuiteVersion: p, GoVersion: p, Isolation: Isolation(p),
		Files: []File{{p, p + "\n// " + p + "\n`" + p + "`"}},
		Similar: []Match{{
			Submission: p, Files: []File{{p, p}, {}}, Passages: []Passage{{Lines{p, 1, 9}, Lines{p, -1, 2}}},
		}},
		Checks: []Check{
			{Rule: p, Required: true, Status: Broken, Message: p, Ask: p, Explanation: &Explanation{
				Scenario: p, Details: list, Sites: sites, Hint: p, Output: p,
				Timeline: &timeline.Timeline{
					End:   ms,
					Lanes: []timeline.Lane{{Label: p, Note: p, Spans: []timeline.Span{span(timeline.State(p), 0, ms)}, Marks: []timeline.Mark{{Kind: timeline.MarkKind(p)}}}},
					Steps: []timeline.Step{{Text: p, Running: list, Waiting: list, Results: list}},
				},
			}},
			{Rule: p + "1", Required: true, Status: Broken, Follows: p + "2", Replay: p, Explanation: &Explanation{
				Interleaving: &timeline.Interleaving{Goroutines: []string{p, p}, Rows: []timeline.Row{
					{Kind: timeline.RowKind(p), File: p, Line: 1, Code: p, Text: p},
					{Kind: timeline.Printed, Goroutine: 9, File: p + "2", Line: 1, Text: p, Broke: true},
				}},
			}},
			{Rule: p + "2", Status: Broken, Message: p, Ask: p},
			{Rule: p + "3", Status: Skipped, Message: p},
		},
	}
}

func render(t *testing.T, r Report, f Format, style Style) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, r.Write(&b, f, style))
	return b.String()
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
