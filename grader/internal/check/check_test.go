package check

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/report"
)

// kataWith has the rule limit, the stretch rules panic and memory, and one file beside its reference.
func kataWith(file, text string) *Kata {
	files := fstest.MapFS{"gate.go": {}, file: {Data: []byte(text)}}
	rules := []catalog.Rule{{Name: "limit"}, {Name: "panic", Stretch: true}, {Name: "memory", Stretch: true}}
	kata := catalog.Kata{Name: "gate", Manifest: catalog.Manifest{Rules: rules}, Files: files, Markdown: files}
	return &Kata{Kata: kata}
}

var (
	right = specimen.Specimen{}
	lax   = specimen.Specimen{Misses: []string{"panic"}}
	wrong = specimen.Specimen{Breaks: "limit"}
)

func TestTheRulesThatDecideForASpecimen(t *testing.T) {
	for want, s := range map[string]specimen.Specimen{
		"limit panic memory": right, "limit memory": lax, "limit": wrong, "limit panic": {Breaks: "panic"},
	} {
		var deciding []string
		for _, rule := range kataWith("a", "").strictFor(s).Rules {
			if !rule.Stretch {
				deciding = append(deciding, rule.Name)
			}
		}
		assert.Equal(t, strings.Fields(want), deciding)
	}
}

func TestOutcomes(t *testing.T) {
	for _, tc := range []struct {
		specimen specimen.Specimen
		verdict  report.Verdict
		broken   string
		want     Outcome
	}{
		{right, report.Pass, "", AsLabelled},
		{right, report.Fail, "limit", RightFailed},
		{lax, report.Pass, "panic", AsLabelled},
		{lax, report.Fail, "panic memory", RightFailed},
		{lax, report.Pass, "", MissUnseen},
		{wrong, report.Fail, "order limit", AsLabelled},
		{wrong, report.Fail, "order", OtherRule},
		{wrong, report.Pass, "panic", WrongPassed},
	} {
		attempt := Attempt{Specimen: tc.specimen, Result: report.Result{Verdict: tc.verdict}}
		for rule := range strings.FieldsSeq(tc.broken) {
			attempt.Result.Checks = append(attempt.Result.Checks, report.Check{Rule: rule, Status: report.Broken})
		}
		assert.Equal(t, tc.want, attempt.Outcome(), "%+v", tc)
		assert.Equal(t, tc.want == AsLabelled, attempt.Problem() == "", "%+v", tc)
	}
	assert.Equal(t, NoVerdict, Attempt{Err: errors.New("starved")}.Outcome())
}

func TestLabelsMustNameRules(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"testdata/wrong/a.go", "package gate", `a.go:1: a wrong specimen needs a line "// Breaks: RULE"`},
		{"testdata/wrong/a.go", "\n// Breaks: limits", `a.go:2: "limits" is not a rule`},
		{"testdata/right/a.go", "\n//Misses: panic, limit", `a.go:2: "limit" is not a stretch rule`},
	} {
		_, err := Open(nil, kataWith(tc.file, tc.text).Kata)
		assert.ErrorContains(t, err, tc.want)
	}
}

func TestTheBriefMustListTheRules(t *testing.T) {
	const table = "# gate\n\n| Rule    | holds when |\n|---|---|\n" +
		"| `limit` | a |\n| panic (stretch) | b |\n| `memory` (stretch) | c |\n\n| `other` | table |\n"
	assert.Empty(t, kataWith("README.md", table).BriefFaults())
	for _, tc := range []struct{ old, new, want string }{
		{"`limit`", "`cap`", "README.md:5: it lists the rule cap"},
		{"`limit`", "`cap`", "README.md:3: this table lacks the rule limit"},
		{"panic (stretch)", "panic", "README.md:6: it and kata.json differ on whether panic"},
		{"Rule", "Law", "README.md: it has no table of rules"},
	} {
		faults := kataWith("README.md", strings.Replace(table, tc.old, tc.new, 1)).BriefFaults()
		assert.ErrorContains(t, errors.Join(faults...), tc.want)
	}
}

func TestSurvivors(t *testing.T) {
	got, err := kataWith(catalog.SurvivorsFile, "# Header.\n# Mutates: a, b\n\nk/a/drop/x It is unread.\n").Survivors()
	require.NoError(t, err)
	assert.Equal(t, Survivors{[]string{"a", "b"}, map[string]string{"k/a/drop/x": "It is unread."}}, got)

	_, err = kataWith(catalog.SurvivorsFile, "\nk/a/drop/x\n").Survivors()
	assert.ErrorContains(t, err, ":2: after the id, say why")
	_, err = kataWith(catalog.SurvivorsFile, "x one\nx two\n").Survivors()
	assert.ErrorContains(t, err, ":2: this id is listed twice")
}
