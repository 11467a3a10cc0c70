package report

import (
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// Style adapts text to a terminal.
type Style struct {
	Color bool
	Width int // in columns; 0 is for a file or a pipe: 80, and a text report cuts none of a solution's prints
}

const (
	defaultWidth = 80
	minWidth     = 30 // below this a timeline has no room left for time
)

func (s Style) width() int {
	if s.Width <= 0 {
		return defaultWidth
	}
	return max(s.Width, minWidth)
}

// ink is an SGR code. Only the basic colours are used, so the user's theme applies.
type ink string

const (
	normal  ink = ""
	bold    ink = "1"
	dim     ink = "2"
	red     ink = "31"
	green   ink = "32"
	yellow  ink = "33"
	cyan    ink = "36"
	boldRed ink = "1;31"
)

func (s Style) paint(i ink, text string) string {
	if !s.Color || i == normal || text == "" {
		return text
	}
	return "\x1b[" + string(i) + "m" + text + "\x1b[0m"
}

// columns measures text as a terminal shows it. Colour takes no room.
func columns(text string) int {
	return displaywidth.Options{ControlSequences: true}.String(text)
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(text string, width int) string { return text + spaces(width-columns(text)) }

func padLeft(text string, width int) string { return spaces(width-columns(text)) + text }

// clip shortens unpainted text to width, keeping its start.
func clip(text string, width int) string {
	return displaywidth.TruncateString(text, max(width, 1), "…")
}

// clipPath shortens an unpainted path to width, dropping whole folders from its start.
func clipPath(text string, width int) string {
	excess := columns(text) - width
	if excess <= 0 {
		return text
	}
	for g := displaywidth.StringGraphemes(text); excess >= 0 && g.Next(); {
		text = text[len(g.Value()):]
		excess -= g.Width()
	}
	return "…" + text[max(strings.IndexAny(strings.TrimRight(text, `/\`), `/\`), 0):]
}

// wrap breaks one unpainted line at spaces. Unlike the usual wrappers it never
// breaks at a hyphen, which would split rule names and flags.
func wrap(text string, width int) []string {
	width = max(width, 2)
	var lines []string
	for {
		head := displaywidth.TruncateString(text, width, "")
		if len(head) == len(text) || head == "" {
			return append(lines, text)
		}
		if i := strings.LastIndexByte(head, ' '); text[len(head)] != ' ' && i > 0 && strings.TrimSpace(head[:i]) != "" {
			head = head[:i]
		}
		lines = append(lines, strings.TrimRight(head, " "))
		if text = strings.TrimLeft(text[len(head):], " "); text == "" {
			return lines
		}
	}
}
