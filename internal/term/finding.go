package term

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/term/markdown"
)

// Finding is the outcome of one check of the machine or the workspace.
type Finding struct {
	Subject   string
	Found     string
	Problem   string // replaces Found, unless it is empty
	Essential bool
}

// Blocks reports whether the problem makes practice impossible.
func (f Finding) Blocks() bool { return f.Problem != "" && f.Essential }

// Finding prints f under a hanging indent.
func (c Console) Finding(f Finding) {
	const indent = 14
	mark, text := "✓", f.Found
	if f.Blocks() {
		mark, text = "✗", f.Problem
	} else if f.Problem != "" {
		mark, text = "!", f.Problem
	}
	lead := fmt.Sprintf("%s %-*s", mark, indent-2, f.Subject)
	text = ansi.Wordwrap(plain.Text(text), c.Width-indent, "")
	c.Printf("%s\n", markdown.Hang(lead, strings.Repeat(" ", indent), text))
}
