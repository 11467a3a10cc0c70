package term

import (
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
)

// Hint prints the hint that was asked for, or all of them if there is none left.
func (c Console) Hint(kata grader.Kata, hint practice.Hint) {
	switch {
	case hintsMarkdown(kata, hint.All, hint.Given, 0) == "":
		c.Printf("%s has no hints.\n", kata.Name)
	case hint.AllGiven:
		c.Markdown(hintsMarkdown(kata, hint.All, hint.Given, 0))
		c.Printf("\nThose are all the hints. To see the reference: kata solution %s\n", Arg(kata))
	default:
		c.Markdown(hintsMarkdown(kata, hint.All, hint.Given, len(hint.Given)-1))
	}
}

// hintsMarkdown writes out the hints that were given, from the one at index from.
func hintsMarkdown(kata grader.Kata, own lesson.Hints, given progress.Hints, from int) string {
	var parts []string
	step := given[:from].Steps()
	for _, hint := range given[from:] {
		if rule := kata.Teaching().Rule(hint.Rule); rule.Hint != "" {
			parts = append(parts, "## Hint on "+rule.Name+"\n\n"+rule.Hint)
		}
		for ; step < min(hint.Step, len(own)); step++ {
			parts = append(parts, own.Markdown(step))
		}
	}
	return strings.Join(parts, "\n\n")
}
