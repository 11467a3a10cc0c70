package term

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/term/markdown"
)

// Trace steps through a walkthrough, which must have at least one step.
func Trace(ctx context.Context, title string, walk grader.Walkthrough) error {
	return run(newProgram(ctx, &traceModel{frame: newFrame(), title: title, walk: walk}))
}

// TraceText is the whole walkthrough at once, for when there is no terminal to step in.
func TraceText(title string, walk grader.Walkthrough, width int) string {
	blocks := []string{heading(title, walk, width)}
	for _, step := range walk.Timeline.Steps {
		blocks = append(blocks, describeStep(step, width))
	}
	return paragraphs(append(blocks, drawTimeline(walk.Timeline, width), TraceConclusion(walk, width))...)
}

func heading(title string, walk grader.Walkthrough, width int) string {
	return bold(plain.Line(title)) + "\n" + lipgloss.Wrap(plain.Text(walk.Scenario), width, "")
}

func paragraphs(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), "\n\n") + "\n"
}

type traceModel struct {
	frame
	title string
	walk  grader.Walkthrough
	step  int
}

func (m *traceModel) Init() tea.Cmd { return nil }

func (m *traceModel) View() tea.View { return m.view() }

func (m *traceModel) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.resize(msg)
	case tea.KeyPressMsg:
		switch key := msg.String(); key {
		case "q", "esc":
			return m, tea.Quit
		case "right", "space", "enter", "n":
			m.step = min(m.step+1, m.lastStep())
		case "left", "p":
			m.step = max(m.step-1, 0)
		case "home":
			m.step = 0
		case "end":
			m.step = m.lastStep()
		default:
			m.scroll(key)
		}
	}
	m.draw()
	return m, nil
}

func (m *traceModel) lastStep() int { return len(m.walk.Timeline.Steps) - 1 }

func (m *traceModel) draw() {
	step, width := m.walk.Timeline.Steps[m.step], m.textWidth()
	head := m.spread(bold(plain.Line(m.title)), fmt.Sprintf("step %d/%d", m.step+1, m.lastStep()+1)) + "\n" +
		lipgloss.Wrap(plain.Text(m.walk.Scenario), width, "") + "\n" + m.rule("", "")
	m.setChrome(head, m.keyLine(binding{"→", "next"}, binding{"←", "back"}, binding{"end", "last"},
		binding{"↑↓", "scroll"}, binding{"q", "quit"}))
	text := describeStep(step, width) + "\n\n"
	if m.step == m.lastStep() {
		text += drawTimeline(m.walk.Timeline, width) + "\n\n" + TraceConclusion(m.walk, width)
	} else {
		text += drawTimeline(upTo(m.walk.Timeline, step.At), width)
	}
	m.setBody(text)
}

func describeStep(step timeline.Step, width int) string {
	const clockWidth = 9
	line := func(lead, text string) string {
		indent := lipgloss.Width(lead)
		return markdown.Hang(lead, strings.Repeat(" ", indent), lipgloss.Wrap(text, max(width-indent, 1), ""))
	}
	list := func(label string, items []string) string {
		lead := strings.Repeat(" ", clockWidth) + faint(label) + "  "
		return line(lead, cmp.Or(plain.Line(strings.Join(items, ", ")), "-"))
	}
	return strings.Join([]string{
		line(bold(fmt.Sprintf("%*s  ", clockWidth-2, timeline.Clock(step.At))), plain.Line(step.Text)),
		list("running", step.Running), list("waiting", step.Waiting), list("results", step.Results),
	}, "\n")
}

func drawTimeline(t timeline.Timeline, width int) string {
	return strings.TrimRight(report.DrawTimeline(t, report.Style{Color: true, Width: width}), "\n")
}

// upTo leaves out whatever happens after now.
func upTo(whole timeline.Timeline, now time.Duration) timeline.Timeline {
	past := timeline.Timeline{End: whole.End, Hidden: whole.Hidden}
	for _, lane := range whole.Lanes {
		kept := timeline.Lane{Label: lane.Label}
		for _, span := range lane.Spans {
			// A span that begins now has no length yet, and would be drawn as one that ran briefly.
			if span.From < now || span.To <= now {
				span.To = min(span.To, now)
				kept.Spans = append(kept.Spans, span)
			}
		}
		for _, mark := range lane.Marks {
			if mark.At <= now {
				kept.Marks = append(kept.Marks, mark)
			}
		}
		past.Lanes = append(past.Lanes, kept)
	}
	return past
}

// TraceConclusion sums a walkthrough up, and lists the rules that it broke.
func TraceConclusion(walk grader.Walkthrough, width int) string {
	var lines []string
	for _, line := range walk.Summary {
		lines = append(lines, lipgloss.Wrap(plain.Text(line), width, ""))
	}
	for _, problem := range walk.Problems {
		text := lipgloss.Wrap(plain.Text(problem), max(width-2, 1), "")
		lines = append(lines, markdown.Hang(red("✗ "), "  ", text))
	}
	return strings.Join(lines, "\n")
}
