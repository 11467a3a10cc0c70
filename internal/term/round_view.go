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
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/term/markdown"
)

// leastBody is the fewest rows that the checklist may leave for the body.
const leastBody = 5

const gradingMark = "grading…"

func (m *roundModel) header() string {
	lines := []string{m.spread(bold(m.Kata.Name)+"  "+plain.Line(m.Kata.Title), m.clock()), m.statusLine()}
	if banner := m.banner(); banner != "" {
		lines = append(lines, lipgloss.Wrap(banner, m.textWidth(), ""))
	}
	var tabs string
	for t := range tabCount {
		if label := " " + t.String() + " "; t == m.tab {
			tabs += faint("─") + reverse("["+t.String()+"]")
		} else {
			tabs += faint("─") + label
		}
	}
	compact := strings.Join(lines, "\n") + "\n" + m.rule(tabs, "")
	full := strings.Join(append(lines, m.checklist(), m.rule(tabs, "")), "\n")
	if lipgloss.Height(full)+leastBody+lipgloss.Height(m.footer())+1 > m.height {
		return compact
	}
	return full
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
		const before, after = "Edit ", ". Every save is graded."
		return m.spread(before+bold(m.fileBeside(before+after))+after, activity)
	}
	verdict := ""
	switch s.Result.Verdict {
	case report.Pass:
		verdict = green("PASS")
	case report.Fail:
		verdict = red("FAIL") + "  " + english.Count(m.brokenRules(), "rule") + " broken"
	case report.Invalid:
		verdict = yellow("INVALID") + "  fix it and save again"
	case report.Error:
		return m.spread(yellow("ERROR")+"  the grader failed, not you; it will try again", activity)
	}
	attempt := fmt.Sprintf(" · attempt %d · ", s.Attempts)
	return m.spread(verdict+faint(attempt+m.fileBeside(verdict+attempt)), activity)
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
	pause := "pause"
	if m.status.Paused {
		pause = "go on"
	}
	hint := fmt.Sprintf("hint %d/%d", m.status.Hints, len(m.Hints))
	if len(m.Hints) == 0 {
		hint = "no hints"
	}
	return m.keyLine(binding{"tab", "switch"}, binding{"↑↓", "scroll"}, binding{"h", hint},
		binding{"g", "grade now"}, binding{"p", pause}, binding{"q", "quit"})
}

// statusOf is empty until the learner's own code has been judged.
func (m *roundModel) statusOf(rule grader.Rule) report.Status {
	if result := m.status.Result; result != nil && !result.Untouched {
		for _, check := range result.Checks {
			if check.Rule == rule.Name {
				return check.Status
			}
		}
	}
	return ""
}

func (m *roundModel) brokenRules() int {
	count := 0
	for _, rule := range m.Kata.Rules {
		if rule.Required && m.statusOf(rule) == report.Broken {
			count++
		}
	}
	return count
}

// checklist keeps each rule in one place from save to save. Stretch rules are in brackets.
func (m *roundModel) checklist() string {
	var items []string
	for _, rule := range m.Kata.Rules {
		name := rule.Name
		if !rule.Required {
			name = "(" + name + ")"
		}
		switch status := m.statusOf(rule); {
		case status == report.Held:
			items = append(items, green("✓")+" "+name)
		case status == report.Broken && rule.Required:
			items = append(items, bold(red("✗ "+name)))
		case status == report.Broken:
			items = append(items, yellow("○")+" "+name)
		default:
			items = append(items, faint("· "+name))
		}
	}
	return m.flow(items, "  ")
}

func (m *roundModel) content() string {
	switch m.tab {
	case resultTab:
		return m.result()
	case hintsTab:
		return m.hints(m.status.Hints)
	}
	var notices string
	for _, notice := range m.Notices {
		notices += yellow(plain.Line(notice)) + "\n"
	}
	return strings.TrimPrefix(notices+"\n", "\n") + markdown.Render(m.Kata.Brief(), m.textWidth())
}

func (m *roundModel) result() string {
	result := m.status.Result
	if result == nil {
		return "Nothing has been graded yet."
	} else if result.Untouched {
		return "This is still the stub. The result of your first save will appear here."
	}
	text := strings.Trim(result.Failures(report.Style{Color: true, Width: m.textWidth()}), "\n")
	for _, note := range result.Notes {
		text += "\n\n" + yellow("note: ") + plain.Line(note)
	}
	return text
}

func (m *roundModel) hints(count int) string {
	if len(m.Hints) == 0 {
		return "This kata has no hints."
	} else if count == 0 {
		return "Press h for a hint. They go from a nudge to an outline, and the summary counts them."
	}
	var hints []string
	for i := range count {
		hints = append(hints, m.Hints.Markdown(i))
	}
	return markdown.Render(strings.Join(hints, "\n\n"), m.textWidth())
}

func (m *roundModel) scrollToLastHint() {
	if earlier := m.status.Hints - 1; earlier > 0 {
		m.body.SetYOffset(lipgloss.Height(m.hints(earlier)) + 1)
	}
}
