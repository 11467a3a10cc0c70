// Package markdown draws Markdown for a terminal.
//
// It knows the little that briefs and lessons use, and colours only Go. A general
// highlighter loads hundreds of languages as the program starts, which every grading would wait for.
package markdown

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"example.com/inflight/internal/plain"
)

// narrowest is the least width that anything is wrapped to.
const narrowest = 8

// Render draws source in colour, no wider than width, with no final newline.
// The writer that takes the result decides how much of the colour to keep.
func Render(source string, width int) string { return page{}.render(source, width) }

// RenderPlain is Render for a reader without colour: headings and inline code keep their marks.
func RenderPlain(source string, width int) string {
	return ansi.Strip(page{keepMarks: true}.render(source, width))
}

// Code draws Go source with its syntax coloured, and otherwise as it is.
func Code(source string) string {
	return Hang("  ", "  ", highlight(strings.Trim(plain.Text(source), "\n")))
}

type page struct {
	source    []byte
	keepMarks bool
}

func (p page) render(source string, width int) string {
	// A private kata's text is someone else's. This also expands tabs, so that wrapping can count columns.
	p.source = []byte(plain.Text(source))
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	return p.children(root, width, "\n\n")
}

func (p page) children(parent ast.Node, width int, gap string) string {
	var blocks []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		blocks = append(blocks, p.block(node, max(width, narrowest)))
	}
	return strings.Join(blocks, gap)
}

func (p page) block(node ast.Node, width int) string {
	switch node := node.(type) {
	case *ast.List:
		return p.list(node, width)
	case *tableast.Table:
		return p.table(node, width)
	case *ast.Blockquote:
		return Hang("│ ", "│ ", p.children(node, width-2, "\n\n"))
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return Hang("  ", "  ", foldCode(p.code(node), width-2))
	case *ast.HTMLBlock:
		return wrap(p.lines(node), width)
	case *ast.ThematicBreak:
		return strings.Repeat("─", narrowest)
	case *ast.Heading:
		return wrap(p.mark(strings.Repeat("#", node.Level)+" ")+p.inlines(node, headingStyle), width)
	}
	return wrap(p.inlines(node, lipgloss.NewStyle()), width)
}

func wrap(text string, width int) string { return lipgloss.Wrap(text, width, "") }

// lines returns a block as it was written.
func (p page) lines(block ast.Node) string {
	return strings.Trim(string(block.Lines().Value(p.source)), "\n")
}

func (p page) code(block ast.Node) string {
	if fenced, ok := block.(*ast.FencedCodeBlock); ok && string(fenced.Language(p.source)) == "go" {
		return highlight(p.lines(block))
	}
	return p.lines(block)
}

// foldCode indents the rest of a long line, so that it is not taken for a line of its own.
func foldCode(code string, width int) string {
	const step = 4
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if text := ansi.Strip(line); ansi.StringWidth(text) > width {
			indent := min(len(text)-len(strings.TrimLeft(text, " "))+step, width/2)
			lines[i] = Hang("", strings.Repeat(" ", indent), wrap(line, width-indent))
		}
	}
	return strings.Join(lines, "\n")
}

func (p page) list(list *ast.List, width int) string {
	gap := "\n\n"
	if list.IsTight {
		gap = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if list.IsOrdered() {
			marker = strconv.Itoa(list.Start+len(items)) + ". "
		}
		indent := lipgloss.Width(marker)
		items = append(items, Hang(marker, strings.Repeat(" ", indent), p.children(item, width-indent, gap)))
	}
	return strings.Join(items, gap)
}

// Hang puts first before the first line of text, and rest before each other line.
func Hang(first, rest, text string) string {
	lines := strings.Split(text, "\n")
	prefix := first
	for i, line := range lines {
		if line == "" {
			prefix = strings.TrimRight(prefix, " ")
		}
		lines[i], prefix = prefix+line, rest
	}
	return strings.Join(lines, "\n")
}
