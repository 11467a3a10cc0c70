package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"example.com/inflight/internal/plain"
)

// annotation is a workflow command that pins a message to a line.
type annotation struct {
	level          string // error, warning or notice; a step shows 10 of each
	file           string
	line           int
	title, message string
}

func (a annotation) String() string {
	escape := func(text, special string) string {
		text = strings.ReplaceAll(text, "%", "%25")
		for _, c := range special {
			text = strings.ReplaceAll(text, string(c), fmt.Sprintf("%%%02X", c))
		}
		return text
	}
	var properties string
	if a.file != "" {
		properties = "file=" + escape(plain.Line(a.file), ":,") + ","
	}
	if a.line > 0 {
		properties += fmt.Sprintf("line=%d,", a.line)
	}
	return fmt.Sprintf("::%s %stitle=%s::%s", a.level, properties,
		escape(plain.Line(a.title), ":,"), escape(plain.Text(strings.TrimRight(a.message, "\n")), "\n"))
}

func (r Report) writeGitHub(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, result := range r.Results {
		for _, a := range result.annotations() {
			fmt.Fprintln(out, a)
		}
		// The runner takes ##[ for a command anywhere in a line of the log.
		name := strings.ReplaceAll(plain.Line(result.Kata+" · "+result.Submission), "##[", `#\x23[`)
		fmt.Fprintf(out, "%s  %s\n", strings.ToUpper(string(result.Verdict)), name)
	}
	fmt.Fprintln(out, r.totals())
	return out.Flush()
}

// annotations spends one error on each cause, so that a step's ten go far. Its other lines get notices.
func (r Result) annotations() (all []annotation) {
	add := func(level, title, message string, site Site) {
		all = append(all, annotation{level, r.pathOf(site.File), site.Line, r.Kata + ": " + title, message})
	}
	fault := func(title, message string, sites []Site) {
		if len(sites) == 0 {
			sites = []Site{{}}
		}
		add("error", title, message, sites[0])
		for _, site := range sites[1:] {
			add("notice", title, cmp.Or(site.Note, "this line takes part"), site)
		}
	}
	if r.noRuleToBlame() {
		fault(string(r.Verdict), r.explainVerdict(), r.Sites)
	}
	if !r.judged() {
		return all
	}
	failures := r.clearestFirst()
	for i, c := range failures {
		switch {
		case hasRule(failures[:i], c.Follows):
			add("notice", c.Rule, "follows from "+c.Follows, Site{})
		case c.Explanation == nil:
			fault(c.Rule, r.explain(c), nil)
		default:
			fault(c.Rule, r.explain(c), c.Explanation.Sites)
		}
	}
	for _, c := range r.checksThat(missed) {
		add("warning", c.Rule+" (stretch)", c.sentence(), Site{})
	}
	for _, skip := range r.skips() {
		add("warning", "skipped "+strings.Join(skip.Rules, ", "), cmp.Or(skip.Reason, "not checked"), Site{})
	}
	for _, note := range r.Notes {
		add("warning", "note", note, Site{})
	}
	return all
}

// pathOf is the path of one of the submission's files. Given no name, it is that of its only file, if any.
func (r Result) pathOf(file string) string {
	submission := filepath.ToSlash(r.Submission)
	switch {
	case file == "" && len(r.Files) != 1:
		return ""
	case file == "":
		file = r.Files[0].Name
	}
	if len(r.Files) <= 1 && path.Base(submission) == file {
		return path.Clean(submission)
	}
	return path.Join(submission, file)
}
