// Package term is all that the learner sees: plain output for a person or a pipe,
// questions, and the full screens of a round, a hunt, a lesson, a review, a trace and a replay.
// It decides nothing; the rules are in package practice.
package term

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	xterm "golang.org/x/term"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/term/markdown"
)

const pipeWidth = 80

// Console is standard output. What is written to it keeps only the colours that it can show.
type Console struct {
	io.Writer
	Width int
	// Interactive is set when there is a terminal to take keys and draw screens.
	Interactive bool
	hasColor    bool
}

// Open looks at the process's standard streams.
func Open() Console {
	out := int(os.Stdout.Fd())
	writer := colorprofile.NewWriter(os.Stdout, os.Environ())
	writer.Forward = Stdout
	c := Console{Writer: writer, Width: pipeWidth, hasColor: writer.Profile >= colorprofile.ANSI}
	if width, _, err := xterm.GetSize(out); err == nil && width > 0 {
		c.Width = width
	}
	c.Interactive = xterm.IsTerminal(out) && xterm.IsTerminal(int(os.Stdin.Fd())) && os.Getenv("TERM") != "dumb"
	return c
}

// Style is how reports are drawn for the console.
func (c Console) Style() report.Style {
	return report.Style{Color: c.hasColor, Width: ScreenWidth(os.Stdout)}
}

// Printf formats to the console.
func (c Console) Printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

// Say prints anyone's text as one wrapped paragraph.
func (c Console) Say(text string) { fmt.Fprintln(c, ansi.Wordwrap(plain.Line(text), c.Width, "")) }

// Markdown draws source, and ends the line.
func (c Console) Markdown(source string) {
	render := markdown.RenderPlain
	if c.hasColor {
		render = markdown.Render
	}
	fmt.Fprintln(c, render(source, c.Width))
}

// Confirm asks on standard error until it gets a yes or a no. Enter alone gives
// byDefault, and the end of the input gives no.
func Confirm(ctx context.Context, question string, byDefault bool) (bool, error) {
	choices := "[y/N]"
	if byDefault {
		choices = "[Y/n]"
	}
	// A read cannot be cancelled, so Ctrl-C leaves it behind for the exit to end.
	answered := make(chan bool, 1)
	go func() {
		for in := bufio.NewScanner(os.Stdin); ; {
			fmt.Fprintf(os.Stderr, "%s %s ", question, choices)
			if !in.Scan() {
				fmt.Fprintln(os.Stderr)
				answered <- false
				return
			}
			answer := strings.ToLower(strings.TrimSpace(in.Text()))
			if slices.Contains([]string{"", "y", "yes", "n", "no"}, answer) {
				answered <- strings.HasPrefix(answer, "y") || answer == "" && byDefault
				return
			}
		}
	}()
	select {
	case yes := <-answered:
		return yes, nil
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr)
		return false, ctx.Err()
	}
}

// ScreenWidth is the width of the terminal behind file, or 0 if there is none that can be drawn on.
func ScreenWidth(file *os.File) int {
	width, _, err := xterm.GetSize(int(file.Fd()))
	switch {
	case err != nil || os.Getenv("TERM") == "dumb":
		return 0
	case width == 0: // a terminal that was never told its size
		return 80
	}
	return width
}
