package report

import (
	"fmt"
	"html"
	"io"
	"strings"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
)

// summaryBudget leaves some of a step's 1 MiB to its other commands. GitHub drops a larger summary whole.
const summaryBudget = 900 << 10

// WriteJobSummary writes Markdown for the file that GitHub Actions names in GITHUB_STEP_SUMMARY:
// a table of verdicts, then as many failures as fit.
func (r Report) WriteJobSummary(w io.Writer) error {
	// Anyone's text goes in HTML blocks, where Markdown is not read, and in code, where @names and links stay text.
	code := func(text string) string { return "<code>" + html.EscapeString(plain.Line(text)) + "</code>" }
	var rows, failures strings.Builder
	leftOut := 0
	add := func(to *strings.Builder, text string) {
		if rows.Len()+failures.Len()+len(text) > summaryBudget {
			leftOut++
		} else {
			to.WriteString(text)
		}
	}
	results := r.ranked().Results
	for _, result := range results {
		mark := "❌"
		if result.Verdict == Pass {
			mark = "✅"
		}
		add(&rows, fmt.Sprintf("<tr><td>%s</td><td>%s</td><td>%s %s</td><td>%s</td><td>%s</td></tr>\n",
			code(result.Kata), code(result.Submission), mark, result.Verdict, result.scoreCell(),
			code(candidate{Result: result}.Gist())))
	}
	open := ""
	if len(results) == 1 {
		open = " open"
	}
	for _, result := range results {
		if result.Verdict != Pass {
			// A pre that starts a block of its own goes on through blank lines.
			add(&failures, fmt.Sprintf("<details%s><summary>%s</summary>\n\n<pre>%s</pre>\n\n</details>\n\n",
				open, code(result.Submission), html.EscapeString(result.Failures(Style{}))))
		}
	}
	if leftOut > 0 {
		fmt.Fprintf(&failures, "To fit GitHub's limit, this leaves out %s; `--format html` has them all.\n\n",
			english.Count(leftOut, "part"))
	}
	const head = "<tr><th>Kata</th><th>Submission</th><th>Verdict</th><th>Score</th><th>Why</th></tr>"
	_, err := fmt.Fprintf(w, "\n### Inflight: %s\n\n<table>\n%s\n%s</table>\n\n%s", r.totals(), head, &rows, &failures)
	return err
}
