package markdown

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
)

const (
	gutter = 2
	// widestCell bounds the width at which a cell is measured.
	widestCell = 200
)

// table wraps the widest columns until all of them fit, so that a column of rule names stays whole.
func (p page) table(table *tableast.Table, width int) string {
	widths := make([]int, len(table.Alignments))
	var rows [][]ast.Node
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []ast.Node
		for cell := row.FirstChild(); cell != nil && len(cells) < len(widths); cell = cell.NextSibling() {
			paragraph := asParagraph(cell)
			widths[len(cells)] = max(widths[len(cells)], lipgloss.Width(p.glamour(paragraph, widestCell)), 1)
			cells = append(cells, paragraph)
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
			cells = append(cells, lipgloss.NewStyle().Width(widths[column]+gutter).Render(p.glamour(cell, widths[column])))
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
