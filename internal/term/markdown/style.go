package markdown

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Body text keeps the terminal's own colour, and the rest are mid-tones. They read
// on dark and light backgrounds, so the terminal is never asked which it has.
var (
	headingStyle    = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Magenta)
	inlineCodeColor = lipgloss.Cyan

	commentStyle = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(244))
	keywordStyle = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(32))
	stringStyle  = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(64))
	numberStyle  = lipgloss.NewStyle().Foreground(lipgloss.ANSIColor(136))
)

// paint styles each line by itself, so that a line can be indented or shown without the others.
func paint(style lipgloss.Style, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}
