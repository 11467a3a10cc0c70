package term

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
)

// RoundSummary prints how a round ended, and what can be done about it.
func (c Console) RoundSummary(s round.Summary) {
	c.Printf("%s\n", headline(s))
	if s.Outcome == progress.Unfinished {
		return
	}
	c.Printf("\n%s\n", figures(s, c.Width))
	if s.Passed() {
		c.Printf("To compare with the reference: kata solution %s\n", Arg(s.Kata))
	} else {
		c.Printf("To go on without a clock: kata grade %[1]s\nTo see the reference: kata solution %[1]s\n",
			Arg(s.Kata))
	}
}

// headline says in one line how the round stands.
func headline(s round.Summary) string {
	switch name := s.Kata.Name; {
	case s.Outcome == progress.PassedInTime:
		return fmt.Sprintf("Passed %s with %s to spare.", name, countdown(s.Limit-s.Elapsed))
	case s.Outcome == progress.PassedInOvertime:
		return fmt.Sprintf("Passed %s in overtime, %s after time ran out.", name, clockText(s.Elapsed-s.Limit))
	case s.Outcome == progress.TimedOut:
		return fmt.Sprintf("Time ran out on %s after %s.", name, clockText(s.Limit))
	case s.Elapsed >= s.Limit:
		return "Time is up, but your code has no verdict yet. To get one: kata practice " + Arg(s.Kata)
	}
	return fmt.Sprintf("Round saved with %s left. To resume: kata practice %s",
		countdown(s.Limit-s.Elapsed), Arg(s.Kata))
}

// figures lists the round's numbers, one to a line.
func figures(s round.Summary, width int) string {
	const labelWidth = 17
	var b strings.Builder
	row := func(label, value string) {
		for line := range strings.SplitSeq(ansi.Wrap(plain.Line(value), max(width-labelWidth, labelWidth), ""), "\n") {
			fmt.Fprintf(&b, "%-*s%s\n", labelWidth, "  "+label, line)
			label = ""
		}
	}
	if s.Passed() {
		row("time to pass", clockText(s.Elapsed)+" of "+clockText(s.Limit))
	} else {
		row("time to pass", "not passed")
	}
	row("attempts", strconv.Itoa(s.Attempts))
	row("hints used", strconv.Itoa(s.Hints))
	if len(s.Missed) == 0 {
		row("rules missed", "none")
	} else {
		row("rules missed", strings.Join(s.Missed, ", "))
	}
	if s.Passed() && len(s.Stretch) > 0 {
		row("stretch to try", strings.Join(s.Stretch, ", "))
	}
	row("personal best", personalBest(s))
	for _, note := range s.Notes {
		row("note", note)
	}
	return b.String()
}

func personalBest(s round.Summary) string {
	before := "none yet"
	if s.HasBest {
		before = clockText(s.Best)
	}
	switch {
	case s.Outcome != progress.PassedInTime:
		return before
	case !s.FromStub:
		return before + " (only rounds begun from the stub count)"
	case !s.HasBest:
		return clockText(s.Elapsed) + " (your first)"
	case s.NewBest():
		return clockText(s.Elapsed) + " (new; it was " + before + ")"
	}
	return before
}
