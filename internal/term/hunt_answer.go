package term

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/teaching"
)

// HuntSummary prints how a hunt ended and, unless it can be resumed, the failing run and the fix.
func (c Console) HuntSummary(s round.Summary, hunt teaching.Hunt) {
	if s.Outcome == progress.Unfinished {
		c.Printf("Hunt saved with %s left. To resume: kata hunt %s\n", countdown(s.Limit-s.Elapsed), Arg(s.Kata))
		return
	}
	if s.Bug != nil && s.Bug.Verdict == report.Fail {
		c.Printf("%s\n", bold("The failing run, in the file as it was given"))
		c.Printf("%s\n", givenFailure(*s.Bug, hunt, c.Style()))
	}
	c.Printf("%s\n", bold("The bug, and a fix"))
	c.bugAndFix(hunt)
	c.Say(huntHeadline(s))
	list := figureList{width: c.Width}
	switch {
	case s.Spotted:
		list.row("your answer", s.Guess+", which is right")
	case s.Guess != "":
		list.row("your answer", s.Guess+", but it breaks "+hunt.Breaks)
	}
	list.row("attempts", strconv.Itoa(s.Attempts))
	for _, note := range s.Notes {
		list.row("note", note)
	}
	c.Printf("%sFor another: kata hunt %s\n", list.String(), Arg(s.Kata))
}

// givenFailure draws the hunt's own failure. It offers no trace, as the file may have changed since.
func givenFailure(result report.Result, hunt teaching.Hunt, style report.Style) string {
	failures := round.Failures(result)
	own := max(slices.IndexFunc(failures, func(c report.Check) bool { return c.Rule == hunt.Breaks }), 0)
	result.Checks = failures[own : own+1]
	result.Checks[0].Replay = ""
	return result.Failures(style)
}

func huntHeadline(s round.Summary) string {
	switch name := s.Kata.Name; {
	case s.Bug != nil && s.Bug.Verdict == report.Pass:
		return "This machine cannot show the bug: the file passes as it was given. See: kata doctor"
	case s.Outcome == progress.PassedInTime:
		return fmt.Sprintf("Fixed the bug in %s in %s of %s.", name, clockText(s.Elapsed), clockText(s.Limit))
	case s.Outcome == progress.PassedInOvertime:
		return fmt.Sprintf("Fixed the bug in %s in overtime, after %s.", name, clockText(s.Elapsed))
	case s.Outcome == progress.TimedOut:
		return fmt.Sprintf("Time ran out on the bug in %s after %s.", name, clockText(s.Limit))
	}
	return "You left the bug in " + s.Kata.Name + " unfixed."
}

// HuntAnswer prints, for an interviewer, the answer to the hunt of that number, from 1.
func (c Console) HuntAnswer(kata grader.Kata, hunts []teaching.Hunt, number int) {
	hunt := hunts[number-1]
	rule := kata.Teaching().Rule(hunt.Breaks)
	c.Say(fmt.Sprintf("This is hunt %d of %d (%s). For another, give --hunt=N.", number, len(hunts), hunt.Level))
	c.Printf("\n%s\n", bold("The answer, for you alone. It is not in the folder."))
	c.bugAndFix(hunt)
	if rule.Ask != "" {
		c.Say("To ask: " + rule.Ask)
	}
	if rule.Answer != "" {
		c.Say("A good reply: " + rule.Answer)
	}
	strict := ""
	if rule.Stretch {
		strict = " --strict"
	}
	c.Printf("\nTo see the failing run, or grade their fix: kata grade %s PATH%s\n", Arg(kata), strict)
}

// bugAndFix keeps the patch's tabs and margin, so that it can be pasted into the patch command.
func (c Console) bugAndFix(hunt teaching.Hunt) {
	c.Say("It breaks " + hunt.Breaks + ". " + hunt.Why)
	c.Printf("\n")
	for line := range strings.Lines(hunt.Fix) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = plain.Line(cell)
		}
		style := lipgloss.NewStyle().TabWidth(lipgloss.NoTabConversion)
		switch line[0] {
		case '-':
			style = style.Foreground(lipgloss.Red)
		case '+':
			style = style.Foreground(lipgloss.Green)
		}
		c.Printf("%s\n", style.Render(strings.Join(cells, "\t")))
	}
	c.Printf("\n")
}
