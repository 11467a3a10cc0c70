package term

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
)

// RoundSummary prints how a round ended, and what can be done about it.
func (c Console) RoundSummary(s round.Summary) {
	// The screen went with the last grading, before it could be read.
	if s.Mock && c.Interactive && s.Last != nil && !s.Passed() && !s.Last.Untouched {
		c.Printf("%s\n", s.Last.Failures(c.Style()))
	}
	c.Printf("%s\n", headline(s))
	if s.Outcome == progress.Unfinished {
		return
	}
	c.Printf("\n%s\n", figures(s, c.Width))
	if s.Passed() {
		c.Printf("To compare with the reference: kata solution %s\n", Arg(s.Kata))
		c.OfferDesigns(s.Kata)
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
	case s.OutOfGradings():
		return fmt.Sprintf("All %d gradings of %s are used, without a pass.", round.MockGradings, name)
	case s.Outcome == progress.Abandoned:
		return fmt.Sprintf("The interview on %s ended without a pass.", name)
	case s.Outcome == progress.TimedOut:
		return fmt.Sprintf("Time ran out on %s after %s.", name, clockText(s.Limit))
	case s.Elapsed >= s.Limit:
		return "Time is up, but your code has no verdict yet. To get one: kata practice " + Arg(s.Kata)
	}
	return fmt.Sprintf("Round saved with %s left. To resume: kata practice %s",
		countdown(s.Limit-s.Elapsed), Arg(s.Kata))
}

// figureList is a list of labelled values, one to a line.
type figureList struct {
	strings.Builder
	width int
}

func (f *figureList) row(label, value string) {
	const labelWidth = 17
	for line := range strings.SplitSeq(ansi.Wrap(plain.Line(value), max(f.width-labelWidth, labelWidth), ""), "\n") {
		fmt.Fprintf(f, "%-*s%s\n", labelWidth, "  "+label, line)
		label = ""
	}
}

// figures lists the round's numbers.
func figures(s round.Summary, width int) string {
	b := figureList{width: width}
	row := b.row
	if terms := termsText(s.Terms); len(terms) > 0 {
		row("played as", strings.Join(terms, ", "))
	}
	if s.Passed() {
		row("time to pass", clockText(s.Elapsed)+" of "+clockText(s.Limit))
	} else {
		row("time to pass", "not passed")
	}
	row("attempts", strconv.Itoa(s.Attempts))
	row("hints used", strconv.Itoa(len(s.Hints)))
	if len(s.Missed) == 0 {
		row("rules missed", "none")
	} else {
		row("rules missed", strings.Join(s.Missed, ", "))
	}
	if s.Passed() && len(s.Stretch) > 0 {
		row("stretch to try", strings.Join(s.Stretch, ", "))
	}
	row("personal best", personalBest(s))
	row("unaided best", unaidedBest(s))
	for _, note := range s.Notes {
		row("note", note)
	}
	return b.String()
}

func personalBest(s round.Summary) string {
	best, ok := s.Before.Best()
	text := bestText(best, ok, s.Comparable(), s.Elapsed)
	if s.Outcome == progress.PassedInTime && !s.FromStub {
		text += " (only rounds begun from the stub count)"
	}
	return text
}

func unaidedBest(s round.Summary) string {
	best, ok := s.Before.UnaidedBest()
	switch text := bestText(best, ok, s.Unaided(), s.Elapsed); {
	case !s.Comparable() || s.Unaided():
		return text
	case len(s.Hints) > 0:
		return text + " (this round had a hint)"
	default:
		return text + " (this round had time off the clock)"
	}
}

// bestText says what a round's time, if it counts, has done to a best.
func bestText(best time.Duration, hasBest, counts bool, took time.Duration) string {
	switch {
	case counts && !hasBest:
		return clockText(took) + " (your first)"
	case counts && took < best:
		return clockText(took) + " (new; it was " + clockText(best) + ")"
	case hasBest:
		return clockText(best)
	}
	return "none yet"
}
