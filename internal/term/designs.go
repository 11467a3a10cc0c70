package term

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/teaching"
	"example.com/inflight/internal/term/markdown"
)

// OfferDesigns mentions a kata's other right designs, if it has any.
func (c Console) OfferDesigns(kata grader.Kata) {
	if designs, _ := kata.Designs(); len(designs) > 0 { // kata solution --all reports a fault in them
		c.Printf("For %s: kata solution %s --all\n", english.Count(len(designs), "other design"), Arg(kata))
	}
}

// Designs prints the reference and each other design, and ends with the list, since that is what stays on the screen.
func (c Console) Designs(kata grader.Kata, designs []teaching.Design) {
	show := func(title, about string, source []byte) {
		c.Printf("%s\n", bold("── "+plain.Line(title)+" ──"))
		if about != "" {
			c.Say(about)
		}
		c.Printf("\n%s\n\n", markdown.Code(string(source)))
	}
	show("the reference", "", kata.Reference())
	if len(designs) == 0 {
		c.Printf("%s has no other designs to show.\n", kata.Name)
		return
	}
	var list []string
	for i, design := range designs {
		title, about := fmt.Sprintf("%d. %s", i+1, design.Name), design.Choose
		if len(design.Misses) > 0 {
			about += " Stretch rules that it misses: " + strings.Join(design.Misses, ", ") + "."
		}
		show(title, about, design.Source)
		item := ansi.Wordwrap(plain.Line(title+": "+design.Choose), c.Width-3, "")
		list = append(list, markdown.Hang("", "   ", item))
	}
	c.Printf("%s\n%s\n", bold("When to choose each"), strings.Join(list, "\n"))
}
