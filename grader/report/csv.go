package report

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/inflight/internal/plain"
)

func (r Report) writeCSV(w io.Writer) error {
	rules := ruleNames(r.rules())
	rows := [][]string{slices.Concat(
		[]string{"submission", "kata", "verdict", "required_held", "required_total", "stretch_held", "stretch_total"},
		rules,
		[]string{
			"message", "libraries", "notes", "runs", "seed", "strict",
			"source_hash", "suite_version", "go_version", "isolation",
		},
		[]string{"score", "score_note", "similar"},
	)}
	for _, result := range r.Results {
		rows = append(rows, result.csvRow(rules))
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = defuse(plain.Line(cell))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (r Result) csvRow(rules []string) []string {
	row := []string{r.Submission, r.Kata, string(r.Verdict)}
	for _, required := range []bool{true, false} {
		kept, total := r.tally(required)
		row = append(row, strconv.Itoa(kept), strconv.Itoa(total))
	}
	for _, rule := range rules {
		c, _ := r.check(rule)
		row = append(row, string(c.Status))
	}
	note := ""
	if r.Scoring != nil {
		note = r.Scoring.Note
	}
	return append(row, r.summary(), strings.Join(r.Libraries, " "), strings.Join(r.Notes, " | "),
		strconv.Itoa(r.Runs), strconv.FormatUint(r.Seed, 10), strconv.FormatBool(r.Strict),
		r.SourceHash, r.SuiteVersion, r.GoVersion, string(r.Isolation), strconv.Itoa(r.Score), note, r.resemblance(""))
}

// summary is the reason for the verdict, on one line.
func (r Result) summary() string {
	if !r.judged() {
		return r.cause(math.MaxInt32)
	}
	var parts []string
	for _, c := range causesFirst(r.checksThat(broken)) {
		parts = append(parts, c.Rule+": "+c.sentence())
	}
	return strings.Join(parts, " | ")
}

// defuse puts an apostrophe before whatever a spreadsheet would run as a formula.
// In many locales a semicolon starts a new cell, so what follows one counts too.
func defuse(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(c rune) bool { return unicode.IsSpace(c) || c == '"' })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
