package term

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/term/markdown"
)

// huntBriefNote is needed because a brief tells its reader to write a solution, and how long that takes.
const huntBriefNote = "The code's author was given this brief. You only find and fix their bug."

// huntView is the part of a round's screen that asks which rule a hunt's bug breaks.
type huntView struct {
	choice   int // the line that the cursor is on
	guessed  bool
	setAside *report.Result
}

// choosing holds while a hunt's question is on the screen, and open.
func (m *roundModel) choosing() bool { return m.tab == resultTab && m.asks() && !m.guessed }

// asks holds if the result's tab has the question. A save that does not compile takes its place until it is asked for.
func (m *roundModel) asks() bool {
	return m.status.Withheld && (m.status.Result == nil || m.status.Result == m.setAside)
}

// pressInHunt handles the keys that only a hunt has, and reports whether key is one.
func (m *roundModel) pressInHunt(key string) bool {
	choices := len(m.Kata.Rules) + 1
	switch {
	case key == "s" && !m.status.Waiting:
		m.send(round.GiveUp)
	case m.status.Withheld && (key == "a" || key == "h" || key == "g"):
		m.send(round.Begin)
		m.setAside = m.status.Result
		m.moveChoice(m.choice)
	case !m.choosing():
		return false
	case key == "down" || key == "j":
		m.moveChoice((m.choice + 1) % choices)
	case key == "up" || key == "k":
		m.moveChoice((m.choice + choices - 1) % choices)
	case key == "enter" && !m.status.Waiting:
		var guess round.Guess
		if m.choice > 0 {
			guess = round.Guess(m.Kata.Rules[m.choice-1].Name)
		}
		m.send(guess)
		m.guessed = true
		m.open(resultTab)
	default:
		return false
	}
	return true
}

// moveChoice keeps the cursor in view. The question takes the line above the first choice.
func (m *roundModel) moveChoice(to int) {
	m.choice = to
	m.open(resultTab)
	m.body.SetYOffset(min(max(m.body.YOffset(), to+2-m.body.Height()), to))
}

func (m *roundModel) question() string {
	if m.guessed {
		return "Grading the file as it was given…"
	}
	choices := []string{"I cannot tell: show me the failure"}
	for _, rule := range m.Kata.Rules {
		choices = append(choices, ruleLabel(rule))
	}
	lines := []string{bold("Which rule does it break?")}
	for i, choice := range choices {
		if i == m.choice {
			lines = append(lines, reverse("▶ "+choice+" "))
		} else {
			lines = append(lines, "  "+choice)
		}
	}
	return strings.Join(lines, "\n")
}

// guessOutcome is shown until the learner's first attempt.
func (m *roundModel) guessOutcome() []string {
	switch s, guess := m.status, plain.Line(m.status.Guess); {
	case guess == "" || s.Attempts > 0:
		return nil
	case s.Spotted:
		return []string{green("Yes, it breaks "+guess+".") + " Now fix it in your editor."}
	default:
		return []string{yellow("No, not "+guess+".") + " Read the failure, then fix it in your editor."}
	}
}

// code is the file as it was given, with the line numbers that its failure names.
func (m *roundModel) code() string {
	lines := strings.Split(markdown.Code(string(m.Hunt.Source)), "\n")
	for i, line := range lines {
		code := strings.TrimLeft(line, " ")
		lead := faint(fmt.Sprintf("%3d", i+1)) + line[:len(line)-len(code)]
		rest := strings.Repeat(" ", lipgloss.Width(lead)+4)
		lines[i] = markdown.Hang(lead, rest, lipgloss.Wrap(code, max(m.textWidth()-len(rest), 1), ""))
	}
	return strings.Join(lines, "\n")
}
