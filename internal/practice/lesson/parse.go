package lesson

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Document is a Markdown file cut at its level-2 headings.
type Document struct {
	Title    string
	Sections []Section
}

// Section is what stands under one level-2 heading.
type Section struct {
	Title string
	Parts []Part
}

// Part is a stretch of Markdown. An answer is hidden until it is asked for.
type Part struct {
	Markdown string
	Answer   bool
}

// Markdown returns the section's body with every answer showing.
func (s Section) Markdown() string {
	var parts []string
	for _, part := range s.Parts {
		if part.Answer {
			parts = append(parts, "**Answer**")
		}
		parts = append(parts, part.Markdown)
	}
	return strings.Join(parts, "\n\n")
}

// Answers counts the section's hidden answers.
func (s Section) Answers() int {
	count := 0
	for _, part := range s.Parts {
		if part.Answer {
			count++
		}
	}
	return count
}

// cut is a run of lines that ends one part and begins the next.
type cut struct {
	start, end int
	kind       cutKind
	text       string
}

type cutKind int

const (
	title cutKind = iota
	heading
	answerOpens
	answerCloses
)

func parse(source []byte) (Document, error) {
	var doc Document
	from, inAnswer := 0, false
	flush := func(to int) error {
		markdown := strings.TrimSpace(string(source[from:to]))
		if markdown == "" {
			return nil
		}
		if len(doc.Sections) == 0 {
			return fmt.Errorf("line %d: there is text before the first section; put a ## heading above it",
				lineOf(source, from))
		}
		section := &doc.Sections[len(doc.Sections)-1]
		section.Parts = append(section.Parts, Part{Markdown: markdown, Answer: inAnswer})
		return nil
	}
	for _, c := range cuts(source) {
		if inAnswer != (c.kind == answerCloses) {
			return Document{}, fmt.Errorf("line %d: <details> and </details> do not pair up", lineOf(source, c.start))
		}
		if err := flush(c.start); err != nil {
			return Document{}, err
		}
		from, inAnswer = c.end, c.kind == answerOpens
		switch c.kind {
		case title:
			doc.Title = c.text
		case heading:
			doc.Sections = append(doc.Sections, Section{Title: c.text})
		}
	}
	if inAnswer {
		return Document{}, fmt.Errorf("line %d: <details> is never closed", lineOf(source, from))
	}
	err := flush(len(source))
	return doc, err
}

// cuts asks a real parser, so that a "##" or a tag inside a code block cuts nothing.
func cuts(source []byte) []cut {
	opening := regexp.MustCompile(`^<details>\s*<summary>Answer</summary>$`)
	var all []cut
	root := goldmark.DefaultParser().Parse(text.NewReader(source))
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		lines := node.Lines()
		if lines.Len() == 0 {
			continue
		}
		first, last := lines.At(0).Start, lines.At(lines.Len()-1).Stop
		c := cut{
			start: bytes.LastIndexByte(source[:first], '\n') + 1,
			end:   last,
			text:  strings.TrimSpace(string(source[first:last])),
		}
		h, isHeading := node.(*ast.Heading)
		isHTML := node.Kind() == ast.KindHTMLBlock
		switch {
		case isHeading && h.Level == 1:
			c.kind = title
		case isHeading && h.Level == 2:
			c.kind = heading
		case isHTML && opening.MatchString(c.text):
			c.kind = answerOpens
		case isHTML && c.text == "</details>":
			c.kind = answerCloses
		default:
			continue
		}
		all = append(all, c)
	}
	return all
}

func lineOf(source []byte, offset int) int { return bytes.Count(source[:offset], []byte("\n")) + 1 }
