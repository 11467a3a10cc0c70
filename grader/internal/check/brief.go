package check

import (
	"io/fs"
	"regexp"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
)

var (
	ruleHeading = regexp.MustCompile(`(?i)^\s*\|\s*rule\s*\|`)
	ruleRow     = regexp.MustCompile("^\\s*\\|\\s*`?([a-z][a-z0-9-]*)`?\\s*(\\(stretch\\))?\\s*\\|")
)

// BriefFaults lists how the brief's table of rules differs from kata.json. Every grading holds the suite to that.
func (k *Kata) BriefFaults() (faults []error) {
	brief, _ := fs.ReadFile(k.Markdown, catalog.BriefFile) // a missing one has no table
	fault := func(line int, format string, args ...any) {
		faults = append(faults, k.Faultf(catalog.BriefFile, line, format, args...))
	}
	listed := map[string]bool{}
	heading, inTable := 0, false
	for i, text := range strings.Split(string(brief), "\n") {
		row := ruleRow.FindStringSubmatch(text)
		switch {
		case ruleHeading.MatchString(text):
			heading, inTable = i+1, true
		case !strings.Contains(text, "|"):
			inTable = false
		case !inTable || row == nil:
		case k.RuleIndex(row[1]) < 0:
			fault(i+1, "it lists the rule %s, and kata.json does not; add it there, or remove it here", row[1])
		default:
			if listed[row[1]] = true; k.IsStretch(row[1]) != (row[2] != "") {
				fault(i+1, "it and kata.json differ on whether %s is a stretch rule; "+
					"write (stretch) after the name only if it is one", row[1])
			}
		}
	}
	if heading == 0 {
		fault(0, "it has no table of rules; add one headed | rule | holds when |")
		return faults
	}
	for _, rule := range k.Rules {
		if !listed[rule.Name] {
			fault(heading, "this table lacks the rule %s; add a row that says when it holds", rule.Name)
		}
	}
	return faults
}
