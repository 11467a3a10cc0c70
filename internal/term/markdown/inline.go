package markdown

import (
	"html"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"example.com/inflight/internal/plain"
)

// inlines draws the text of a paragraph, a heading or a cell, without wrapping it.
func (p page) inlines(parent ast.Node, style lipgloss.Style) string {
	var b strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b.WriteString(p.inline(node, style))
	}
	return b.String()
}

func (p page) inline(node ast.Node, style lipgloss.Style) string {
	switch node := node.(type) {
	case *ast.Text:
		return paint(style, p.text(node))
	case *ast.CodeSpan:
		return p.mark("`") + p.inlines(node, style.Foreground(inlineCodeColor)) + p.mark("`")
	case *ast.Emphasis:
		if node.Level == 1 {
			return p.inlines(node, style.Italic(true))
		}
		return p.inlines(node, style.Bold(true))
	case *ast.Link:
		return p.inlines(node, style) + " " + paint(style.Underline(true), string(node.Destination))
	case *ast.AutoLink:
		return paint(style.Underline(true), string(node.URL(p.source)))
	case *ast.RawHTML:
		return paint(style, string(node.Segments.Value(p.source)))
	}
	return p.inlines(node, style)
}

func (p page) text(node *ast.Text) string {
	raw := node.Segment.Value(p.source)
	if node.IsRaw() {
		return strings.ReplaceAll(string(raw), "\n", " ")
	}
	// An entity can spell a control character.
	text := plain.Line(html.UnescapeString(string(util.UnescapePunctuations(raw))))
	switch {
	case node.HardLineBreak():
		return text + "\n"
	case node.SoftLineBreak():
		return text + " "
	}
	return text
}

// mark returns a piece of Markdown's own syntax, if there is no colour to stand in for it.
func (p page) mark(syntax string) string {
	if p.keepMarks {
		return syntax
	}
	return ""
}
