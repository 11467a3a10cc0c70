package term

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/teaching"
)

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
