package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// Format is a form in which a Report can be written.
type Format string

// The formats.
const (
	Text  Format = "text"
	JSON  Format = "json"
	JUnit Format = "junit"
	CSV   Format = "csv"
	HTML  Format = "html"
	// Gradescope is that platform's results.json. It holds exactly one result, as its author may see it.
	Gradescope Format = "gradescope"
	// GitHub is annotations for a step of GitHub Actions; see also WriteJobSummary.
	GitHub Format = "github"
)

// Formats lists every format, the default first.
func Formats() []Format { return []Format{Text, JSON, JUnit, CSV, HTML, Gradescope, GitHub} }

// ParseFormat finds a format by name. Its error lists the names.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains(Formats(), f) {
		return f, nil
	}
	return "", unknownFormat(name)
}

func unknownFormat(name string) error {
	var names []string
	for _, f := range Formats() {
		names = append(names, string(f))
	}
	return fmt.Errorf("there is no format %q; the formats are %s", name, strings.Join(names, ", "))
}

// Write renders the report. Only Text heeds the style.
func (r Report) Write(w io.Writer, f Format, style Style) error {
	switch f {
	case Text:
		return r.writeText(w, style)
	case JSON:
		return r.writeJSON(w)
	case JUnit:
		return r.writeJUnit(w)
	case CSV:
		return r.writeCSV(w)
	case HTML:
		return r.writeHTML(w)
	case Gradescope:
		return r.writeGradescope(w)
	case GitHub:
		return r.writeGitHub(w)
	}
	return unknownFormat(string(f))
}
