package term

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/term/markdown"
)

// leastBody is the fewest rows that the checklist may leave for the body.
const leastBody = 5

const gradingMark = "grading…"

func (m *roundModel) header() string {
	lines := []string{m.spread(bold(m.Kata.Name)+"  "+m.title(), m.clock()), m.statusLine()}
	if banner := m.banner(); banner != "" {
		lines = append(lines, lipgloss.Wrap(banner, m.textWidth(), ""))
	}
	var tabs string
	for _, t := range m.tabs() {
		if label := " " + t.String() + " "; t == m.tab {
			tabs += faint("─") + reverse("["+t.String()+"]")
		} else {
			tabs += faint("─") + label
		}
	}
	compact := strings.Join(lines, "\n") + "\n" + m.rule(tabs, "")
	full := strings.Join(append(lines, m.checklist(), m.rule(tabs, "")), "\n")
	if m.status.Withheld || lipgloss.Height(full)+leastBody+lipgloss.Height(m.footer())+1 > m.height {
		return compact
	}
	return full
}

func (m *roundModel) title() string {
	var terms []string
	if m.Hunt != nil {
		terms = append(terms, string(m.Hunt.Level)+" bug hunt")
	}
	return strings.Join(append(append(terms, termsText(m.status.Terms)...), plain.Line(m.Kata.Title)), " · ")
}

func termsText(terms history.Terms) (words []string) {
	if terms.Mock {
		words = append(words, "mock interview")
	}
	if terms.Strict {
		words = append(words, "strict")
	}
	if terms.StdlibOnly {
		words = append(words, "stdlib only")
	}
	return words
}

func (m *roundModel) clock() string {
	s := m.status
	text := countdown(s.Limit-s.Elapsed) + " left"
	switch {
	case s.Limit == 0:
		return ""
	case s.Phase == round.TimeUp:
		return bold(red("TIME IS UP"))
	case s.Phase == round.Overtime:
		text = red("OVERTIME +" + clockText(s.Elapsed-s.Limit))
	case s.Limit-s.Elapsed <= time.Minute:
		text = red(text)
	}
	if s.Paused {
		text = yellow("PAUSED") + "  " + text
	}
	return bold(text)
}

func (m *roundModel) statusLine() string {
	s := m.status
	activity := ""
	if s.Grading {
		activity = yellow(gradingMark)
	}
	if s.Result == nil || s.Result.Untouched {
		before, after := "Edit ", ". Every save is graded."
		switch {
		case s.Mock:
			after = ". Only g grades it."
		case s.Withheld && s.Attempts > 0:
			before, after = red("FAIL")+"  ", " still has a bug."
		case s.Withheld:
			before = "One bug is in "
		}
		return m.spread(before+bold(m.fileBeside(before+after))+after, activity)
	}
	verdict := ""
	switch s.Result.Verdict {
	case report.Pass:
		verdict = green("PASS")
	case report.Fail:
		verdict = red("FAIL") + "  " + english.Count(len(round.Failures(*s.Result)), "rule") + " broken"
	case report.Invalid:
		verdict = yellow("INVALID") + "  fix it and save again"
		if s.Mock {
			verdict = yellow("INVALID") + "  fix it and press g"
		}
	case report.Error:
		return m.spread(yellow("ERROR")+"  the grader failed, not you; it will try again", activity)
	}
	attempt := " · " + attemptText(s) + " · "
	return m.spread(verdict+faint(attempt+m.fileBeside(verdict+attempt)), activity)
}

func attemptText(s round.Status) string {
	switch {
	case s.Mock:
		return fmt.Sprintf("grading %d of %d", s.Attempts, round.MockGradings)
	case s.Hunt != "" && s.Attempts == 0:
		return "as given"
	}
	return fmt.Sprintf("attempt %d", s.Attempts)
}

// fileBeside fits the file's path into the status line beside other text. The end of a path says most.
func (m *roundModel) fileBeside(other string) string {
	path := plain.Line(m.File)
	room := max(m.textWidth()-lipgloss.Width(other+" "+gradingMark), lipgloss.Width("…/"+filepath.Base(path)))
	if excess := lipgloss.Width(path) - room; excess > 0 {
		return ansi.TruncateLeft(path, excess+1, "…")
	}
	return path
}

func (m *roundModel) banner() string {
	switch s := m.status; {
	case s.Trouble != "":
		return red(plain.Line(s.Trouble))
	case s.Waiting && m.Hunt != nil:
		return yellow("Read the rules first. Enter shows the code, and starts the clock.")
	case s.Waiting:
		return yellow("Read the brief. Enter starts the clock, and so does your first save.")
	case s.Paused:
		return yellow("The clock is stopped, and saves wait. Press p to go on.")
	case s.Phase == round.TimeUp:
		return yellow("Grading what was on disk at zero.")
	case s.Phase == round.Overtime:
		return yellow("Time ran out, and that is recorded. Keep going, or press q for the summary.")
	case s.Grading && s.BusyWith != "":
		return faint(plain.Line(s.BusyWith))
	}
	return ""
}

func (m *roundModel) footer() string {
	s := m.status
	keys := []binding{{"tab", "switch"}, {"↑↓", "scroll"}}
	pause, hint := binding{"p", "pause"}, binding{"h", "hint"}
	if s.Paused {
		pause.does = "go on"
	}
	if len(m.Hints) > 0 {
		hint.does = fmt.Sprintf("hint %d/%d", min(s.Hints.Steps(), len(m.Hints)), len(m.Hints))
	}
	switch {
	case s.Waiting:
		keys = append(keys, binding{"enter", "start"})
	case s.Mock:
		keys = append(keys, binding{"g", fmt.Sprintf("grade (%d left)", round.MockGradings-s.Attempts)})
	case m.choosing():
		keys = []binding{keys[0], {"↑↓", "choose"}, {"enter", "answer"}, {"s", "show the fix"}, pause}
	case s.Withheld:
		keys = append(keys, binding{"a", "answer"}, binding{"s", "show the fix"}, pause)
	case m.Hunt != nil:
		keys = append(keys, hint, binding{"s", "show the fix"}, pause)
	default:
		keys = append(keys, hint, binding{"g", "grade now"}, pause)
	}
	if s.Mock {
		return m.keyLine(append(keys, binding{"q", "end the interview"})...)
	}
	return m.keyLine(append(keys, binding{"q", "quit"})...)
}

// checkOf is empty until the learner's own code has been judged.
func (m *roundModel) checkOf(rule grader.Rule) report.Check {
	if result := m.status.Result; result != nil && !result.Untouched {
		for _, check := range result.Checks {
			if check.Rule == rule.Name {
				return check
			}
		}
	}
	return report.Check{}
}

// ruleLabel puts a stretch rule in brackets.
func ruleLabel(rule grader.Rule) string {
	if rule.Required {
		return rule.Name
	}
	return "(" + rule.Name + ")"
}

// checklist keeps each rule in one place from save to save.
func (m *roundModel) checklist() string {
	var items []string
	for _, rule := range m.Kata.Rules {
		name := ruleLabel(rule)
		switch check := m.checkOf(rule); {
		case check.Status == report.Held:
			items = append(items, green("✓")+" "+name)
		case check.Status == report.Broken && (check.Required || m.status.Strict):
			items = append(items, bold(red("✗ "+name)))
		case check.Status == report.Broken:
			items = append(items, yellow("○")+" "+name)
		default:
			items = append(items, faint("· "+name))
		}
	}
	return m.flow(items, "  ")
}

func (m *roundModel) content() string {
	switch m.tab {
	case codeTab:
		return m.code()
	case resultTab:
		return m.result()
	case hintsTab:
		return m.hints(m.status.Hints)
	}
	var notices string
	if m.Hunt != nil {
		notices = yellow(huntBriefNote) + "\n"
	}
	for _, notice := range m.Notices {
		notices += yellow(plain.Line(notice)) + "\n"
	}
	return strings.TrimPrefix(notices+"\n", "\n") + markdown.Render(m.Kata.Brief(), m.textWidth())
}

func (m *roundModel) hints(given progress.Hints) string {
	switch {
	case len(given) > 0:
		return markdown.Render(hintsMarkdown(m.Kata, m.Hints, given, 0), m.textWidth())
	case m.status.Withheld:
		return "Hints come after your answer. Press a to give it, or to be shown the failure."
	case len(m.Hints) == 0:
		return "Press h for a hint on the rule that is failing, if it has one."
	}
	return "Press h for a hint. It speaks to the rule that is failing; the rest go from a nudge to an outline. " +
		"The summary counts them."
}

func (m *roundModel) scrollToLastHint() {
	if given := m.status.Hints; len(given) > 1 {
		m.body.SetYOffset(lipgloss.Height(m.hints(given[:len(given)-1])) + 1)
	}
}
