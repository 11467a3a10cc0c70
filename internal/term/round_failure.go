package term

import (
	"fmt"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/round"
)

// failureView is the part of a round's screen that opens one failure at a time, and steps into its run.
type failureView struct {
	opened int // its place among the result's failures
	replay func(result report.Result, token string) (grader.Walkthrough, error)
	// trace, unless nil, has the whole screen.
	trace     *replayModel
	replaying bool
	traceNote string
}

// replayed is the answer to a request for a failure's run.
type replayed struct {
	of   *report.Result
	walk grader.Walkthrough
	err  error
}

func (m *roundModel) failures() []report.Check {
	if m.status.Result == nil {
		return nil
	}
	return round.Failures(*m.status.Result)
}

// failure is the one that is open.
func (m *roundModel) failure() (report.Check, bool) {
	if failures := m.failures(); len(failures) > 0 {
		return failures[min(m.opened, len(failures)-1)], true
	}
	return report.Check{}, false
}

// openFailure opens the failure that a digit names, or for any other key the next.
func (m *roundModel) openFailure(key string) {
	count := len(m.failures())
	switch number, err := strconv.Atoi(key); {
	case count == 0 || number > count:
		return
	case err == nil:
		m.opened = number - 1
	case m.tab == resultTab:
		m.opened = (m.opened + 1) % count
	}
	m.noteOnTrace("")
}

func (m *roundModel) result() string {
	switch result := m.status.Result; {
	case m.asks():
		return m.question()
	case result == nil && m.status.Mock:
		return "Nothing has been graded yet. Press g when you are ready."
	case result == nil:
		return "Nothing has been graded yet."
	case result.Untouched && m.status.Mock:
		return "This is still the stub, so it has cost you no grading."
	case result.Untouched:
		return "This is still the stub. The result of your first save will appear here."
	}
	shown, lines := *m.status.Result, m.guessOutcome()
	if failure, ok := m.failure(); ok {
		lines = append(lines, m.failureBar(failure)...)
		shown.Checks = []report.Check{failure}
	}
	lines = append(lines, strings.Trim(shown.Failures(report.Style{Color: true, Width: m.textWidth()}), "\n"))
	for _, note := range shown.Notes {
		lines = append(lines, "", yellow("note: ")+plain.Line(note))
	}
	return strings.Join(lines, "\n")
}

// failureBar lists the failures, and the keys that act on them.
func (m *roundModel) failureBar(open report.Check) (lines []string) {
	var items []string
	if failures := m.failures(); len(failures) > 1 {
		for i, failure := range failures {
			item := fmt.Sprintf(" %d %s ", i+1, plain.Line(failure.Rule))
			if failure.Rule == open.Rule {
				item = reverse("[" + strings.TrimSpace(item) + "]")
			}
			items = append(items, item)
		}
		items = append(items, " "+bold("f")+faint(" next failure "))
	}
	if open.Replay != "" {
		items = append(items, " "+bold("t")+faint(" step through it"))
	}
	if len(items) > 0 {
		lines = append(lines, m.flow(items, " "))
	}
	if open.Follows != "" {
		lines = append(lines, faint("This follows from "+plain.Line(open.Follows)+", so mend that first."))
	}
	if m.traceNote != "" {
		lines = append(lines, yellow(plain.Text(m.traceNote)))
	}
	return lines
}

func (m *roundModel) startTrace() tea.Cmd {
	failure, _ := m.failure()
	if failure.Replay == "" || m.replaying {
		return nil
	}
	m.replaying = true
	m.noteOnTrace("Playing that run again…")
	result, replay := m.status.Result, m.replay
	return func() tea.Msg {
		walk, err := replay(*result, failure.Replay)
		return replayed{of: result, walk: walk, err: err}
	}
}

func (m *roundModel) noteOnTrace(note string) {
	m.traceNote = note
	m.open(resultTab)
	m.body.GotoTop()
}

func (m *roundModel) showTrace(r replayed) {
	m.replaying = false
	switch run := r.walk.Interleaving; {
	case r.of != m.status.Result: // a newer save has been graded meanwhile
		m.noteOnTrace("")
	case r.err != nil:
		m.noteOnTrace("That run cannot be played again: " + r.err.Error())
	case run == nil || len(run.Rows) == 0:
		m.noteOnTrace("That run crashes the process, so it has no steps to show.")
	default:
		m.noteOnTrace("")
		m.trace = newReplayModel("", r.walk, r.walk.Files)
		m.trace.leave = "back"
		m.trace.Update(tea.WindowSizeMsg{Width: m.width, Height: m.height})
	}
}

// updateTrace keeps the round's clock in the trace's title, since it goes on running.
func (m *roundModel) updateTrace(msg tea.Msg) {
	if m.trace == nil {
		return
	}
	m.trace.title = m.Kata.Name + " · " + ansi.Strip(m.clock())
	m.trace.setChrome(m.trace.header(), m.trace.footer())
	if _, quit := m.trace.Update(msg); quit != nil {
		m.trace = nil
	}
}
