package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/inflight/internal/plain"
)

// excerptLine is a line of source that sites point at, or the line of context before one.
// Its text is safe to show.
type excerptLine struct {
	File   string
	Number int // 0 when the site is a whole file
	Code   string
	Marked bool
	Note   string
}

// Location is "file:line", the form that editors and terminals follow.
func (l excerptLine) Location() string {
	if l.Number <= 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Number)
}

// excerpt quotes each site once, in source order and without their shared indentation.
// A line of context is left out if it says nothing, like a lone brace.
func (r Result) excerpt(sites []Site, context bool) []excerptLine {
	var lines []excerptLine
	for _, file := range siteFiles(sites) {
		source := r.sourceLines(file)
		notes := siteNotes(sites, file)
		code := func(number int) string {
			if number < 1 || number > len(source) {
				return ""
			}
			return strings.TrimRight(plain.Text(source[number-1]), " ")
		}
		var numbers []int
		for number := range notes {
			numbers = append(numbers, number)
		}
		slices.Sort(numbers)
		for _, n := range numbers {
			if _, marked := notes[n-1]; context && !marked && strings.ContainsFunc(code(n-1), unicode.IsLetter) {
				lines = append(lines, excerptLine{File: plain.Line(file), Number: n - 1, Code: code(n - 1)})
			}
			lines = append(lines,
				excerptLine{plain.Line(file), n, code(n), true, plain.Text(strings.Join(notes[n], "; "))})
		}
	}
	dedent(lines)
	return lines
}

func (r Result) sourceLines(name string) []string {
	for _, file := range r.Files {
		if file.Name == name {
			return strings.Split(strings.ReplaceAll(file.Text, "\r\n", "\n"), "\n")
		}
	}
	return nil
}

func siteFiles(sites []Site) []string {
	var files []string
	for _, site := range sites {
		if !slices.Contains(files, site.File) {
			files = append(files, site.File)
		}
	}
	return files
}

// siteNotes has a key for every line of file that a site names, with its distinct notes.
func siteNotes(sites []Site, file string) map[int][]string {
	notes := map[int][]string{}
	for _, site := range sites {
		if site.File != file {
			continue
		}
		known := notes[site.Line]
		if site.Note != "" && !slices.Contains(known, site.Note) {
			known = append(known, site.Note)
		}
		notes[site.Line] = known
	}
	return notes
}

// dedent removes the shared indentation and halves the rest, to leave room for notes.
func dedent(lines []excerptLine) {
	depth := func(code string) int { return len(code) - len(strings.TrimLeft(code, " ")) }
	shared := -1
	for _, line := range lines {
		if line.Code != "" && (shared < 0 || depth(line.Code) < shared) {
			shared = depth(line.Code)
		}
	}
	for i, line := range lines {
		if own := depth(line.Code); line.Code != "" {
			lines[i].Code = spaces((own-shared)/2) + line.Code[own:]
		}
	}
}
