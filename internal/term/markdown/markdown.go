// Package markdown draws Markdown for a terminal.
//
// Glamour draws each paragraph, heading and code block. Lists and tables are laid
// out here, because Glamour gives list items no hanging indent and keeps their
// source line breaks, which leaves a brief ragged at 80 columns.
package markdown

import (
	"strconv"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	// narrowest is the least width that anything is wrapped to.
	narrowest = 8
	// unwrapped is wider than any line of code.
	unwrapped = 400
)

// Render draws source in colour, no wider than width, with no final newline.
// The writer that takes the result decides how much of the colour to keep.
func Render(source string, width int) string { return render(source, width, style()) }

// RenderPlain is Render for a reader without colour: headings and inline code keep their marks.
func RenderPlain(source string, width int) string {
	return ansi.Strip(render(source, width, plainStyle()))
}

func render(source string, width int, styles glamour.StyleConfig) string {
	// Terminals disagree about tabs, and wrapping has to count columns.
	p := page{styles: styles, source: []byte(strings.NewReplacer("\t", "    ", "\r\n", "\n").Replace(source))}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	return p.children(root, width, "\n\n")
}

// Code draws Go source with its syntax coloured, and otherwise as it is.
func Code(source string) string {
	return Render("``````go\n"+source+"\n``````", unwrapped)
}

type page struct {
	source []byte
	styles glamour.StyleConfig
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
		return Hang("  ", "  ", foldCode(p.glamour(node, unwrapped), width-2))
	case *ast.TextBlock:
		return p.glamour(asParagraph(node), width)
	}
	return p.glamour(node, width)
}

// foldCode indents the rest of a long line, so that it is not taken for a line of its own.
func foldCode(code string, width int) string {
	const step = 4
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if text := ansi.Strip(line); ansi.StringWidth(text) > width {
			indent := min(len(text)-len(strings.TrimLeft(text, " "))+step, width/2)
			lines[i] = Hang("", strings.Repeat(" ", indent), lipgloss.Wrap(line, width-indent, ""))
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

// asParagraph moves a node's text into a paragraph, the only block that Glamour reflows.
func asParagraph(node ast.Node) ast.Node {
	paragraph := ast.NewParagraph()
	for node.HasChildren() {
		paragraph.AppendChild(paragraph, node.FirstChild())
	}
	return paragraph
}

// glamour draws one node as a document of its own, then puts it back in its place.
func (p page) glamour(node ast.Node, width int) string {
	if parent, next := node.Parent(), node.NextSibling(); parent != nil {
		defer func() {
			if next == nil {
				parent.AppendChild(parent, node)
			} else {
				parent.InsertBefore(parent, next, node)
			}
		}()
	}
	doc := ast.NewDocument()
	doc.AppendChild(doc, node)

	nodes := glamour.NewRenderer(glamour.Options{WordWrap: width, Styles: p.styles})
	var out strings.Builder
	if err := renderer.NewRenderer(renderer.WithNodeRenderers(util.Prioritized(nodes, 1))).Render(&out, p.source, doc); err != nil {
		return err.Error()
	}
	return unpad(out.String())
}

// unpad removes the spaces and blank lines that Glamour fills a block out with.
func unpad(block string) string {
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		if visible := ansi.StringWidth(strings.TrimRight(ansi.Strip(line), " ")); visible > 0 {
			lines[i] = ansi.Truncate(line, visible, "")
		} else {
			lines[i] = ""
		}
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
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
