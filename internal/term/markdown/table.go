package markdown

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	tableast "github.com/yuin/goldmark/extension/ast"
)

// gutter is the room between columns.
const gutter = 2

// table wraps the widest columns until all of them fit, so that a column of rule names stays whole.
func (p page) table(table *tableast.Table, width int) string {
	widths := make([]int, len(table.Alignments))
	var rows [][]string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil && len(cells) < len(widths); cell = cell.NextSibling() {
			text := p.inlines(cell, lipgloss.NewStyle())
			widths[len(cells)] = max(widths[len(cells)], lipgloss.Width(text), 1)
			cells = append(cells, text)
		}
		rows = append(rows, cells)
	}
	for totalWidth(widths) > width && slices.Max(widths) > 1 {
		widths[slices.Index(widths, slices.Max(widths))]--
	}

	var lines []string
	for i, row := range rows {
		var cells []string
		for column, cell := range row {
			cells = append(cells, lipgloss.NewStyle().Width(widths[column]+gutter).Render(wrap(cell, widths[column])))
		}
		lines = append(lines, unpad(lipgloss.JoinHorizontal(lipgloss.Top, cells...)))
		if i == 0 {
			lines = append(lines, lipgloss.NewStyle().Faint(true).Render(strings.Repeat("─", totalWidth(widths))))
		}
	}
	return strings.Join(lines, "\n")
}

func totalWidth(columns []int) int {
	total := gutter * (len(columns) - 1)
	for _, width := range columns {
		total += width
	}
	return total
}

// unpad removes the spaces that fill a row out to its last column's width.
func unpad(row string) string {
	lines := strings.Split(row, "\n")
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, ansi.StringWidth(strings.TrimRight(ansi.Strip(line), " ")), "")
	}
	return strings.Join(lines, "\n")
}
