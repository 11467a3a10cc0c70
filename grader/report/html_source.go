package report

import (
	"go/scanner"
	"go/token"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/internal/plain"
)

// linkedLine is a line of an excerpt. Target is its id in the full source, if it is there.
type linkedLine struct {
	excerptLine
	Target anchor
}

func (c candidate) Excerpt(sites []Site) []linkedLine {
	var lines []linkedLine
	for _, line := range c.excerpt(sites, true) {
		linked := linkedLine{excerptLine: line}
		file := slices.IndexFunc(c.Files, func(f File) bool { return plain.Line(f.Name) == line.File })
		if line.Marked && line.Code != "" && file >= 0 {
			linked.Target = c.lineID(file, line.Number)
		}
		lines = append(lines, linked)
	}
	return lines
}

func (c candidate) lineID(file, line int) anchor {
	return c.ID.within(c.Files[file].Name).within(strconv.Itoa(line))
}

// listing is one whole source file.
type listing struct {
	Name  string
	Lines []listingLine
}

type listingLine struct {
	Code template.HTML
	// Only a line that is linked to has an ID.
	ID     anchor
	Faulty bool
	Notes  []string
}

func (c candidate) Listings() []listing {
	sites := slices.Clone(c.Sites)
	for _, check := range c.Checks {
		if check.Explanation != nil {
			for _, site := range check.Explanation.Sites {
				site.Note = strings.TrimSuffix(check.Rule+": "+site.Note, ": ")
				sites = append(sites, site)
			}
		}
	}
	var listings []listing
	for f, file := range c.Files {
		notes := siteNotes(sites, file.Name)
		l := listing{Name: file.Name}
		for i, code := range highlight(strings.TrimSuffix(plain.Text(file.Text), "\n")) {
			line := listingLine{Code: code}
			if line.Notes, line.Faulty = notes[i+1]; line.Faulty || c.inATable(file.Name, i+1) {
				line.ID = c.lineID(f, i+1)
			}
			l.Lines = append(l.Lines, line)
		}
		listings = append(listings, l)
	}
	return listings
}

// highlight escapes source and tints its keywords, comments and strings. It
// returns the lines. Text that is not Go comes through unchanged.
func highlight(source string) []template.HTML {
	var out strings.Builder
	var scan scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	scan.Init(file, []byte(source), nil, scanner.ScanComments)
	done := 0
	for pos, tok, literal := scan.Scan(); tok != token.EOF; pos, tok, literal = scan.Scan() {
		class, start := tint(tok), file.Offset(pos)
		if class == "" || start < done || !strings.HasPrefix(source[start:], literal) {
			continue
		}
		out.WriteString(template.HTMLEscapeString(source[done:start]))
		open := `<span class="` + class + `">`
		escaped := template.HTMLEscapeString(literal)
		out.WriteString(open + strings.ReplaceAll(escaped, "\n", "</span>\n"+open) + "</span>")
		done = start + len(literal)
	}
	out.WriteString(template.HTMLEscapeString(source[done:]))

	var lines []template.HTML
	for line := range strings.SplitSeq(out.String(), "\n") {
		lines = append(lines, template.HTML(line))
	}
	return lines
}

// tint is a token's CSS class, kept short because it repeats on nearly every line.
func tint(tok token.Token) string {
	switch {
	case tok.IsKeyword():
		return "k"
	case tok == token.COMMENT:
		return "c"
	case tok == token.STRING || tok == token.CHAR:
		return "s"
	}
	return ""
}
