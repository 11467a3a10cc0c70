package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/internal/plain"
)

// gradescopeText is the format in which Gradescope reads no markup.
const gradescopeText = "text"

type gradescopeResults struct {
	Score        int              `json:"score"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests"`
	Extra        gradescopeExtra  `json:"extra_data"`
}

// gradescopeTest has no points of its own: the output shows how the score adds up.
type gradescopeTest struct {
	Name         string `json:"name"`
	NameFormat   string `json:"name_format"`
	Status       string `json:"status"`
	Output       string `json:"output"`
	OutputFormat string `json:"output_format"`
	Visibility   string `json:"visibility"`
}

// gradescopeExtra is stored with the submission, and is what a dispute needs.
type gradescopeExtra struct {
	Verdict      Verdict   `json:"verdict"`
	Seed         string    `json:"seed"` // a number this large may be rounded
	SourceHash   string    `json:"source_hash"`
	SuiteVersion string    `json:"suite_version"`
	GoVersion    string    `json:"go_version"`
	Isolation    Isolation `json:"isolation"`
}

func (r Report) writeGradescope(w io.Writer) error {
	if len(r.Results) != 1 {
		return fmt.Errorf("the gradescope format holds one submission, not %d", len(r.Results))
	}
	own := r.Results[0].forAuthor()
	var overview screen
	overview.verdictLine(own)
	overview.caveats(own)
	overview.score(r.Results[0])
	if own.Verdict == Pass && own.Coverage != nil {
		overview.hang("", normal, own.covered(overview.width()))
	}
	overview.provenance(own)
	return writeJSON(w, gradescopeResults{
		Score: r.Results[0].Score, Output: overview.String(), OutputFormat: gradescopeText,
		Tests: own.gradescopeTests(),
		Extra: gradescopeExtra{
			own.Verdict, strconv.FormatUint(own.Seed, 10),
			own.SourceHash, own.SuiteVersion, own.GoVersion, own.Isolation,
		},
	})
}

// gradescopeTests puts the failures first. Gradescope has no status but passed and failed, so a name gives the rest.
func (r Result) gradescopeTests() (tests []gradescopeTest) {
	add := func(name string, passed bool, output string) {
		status := "failed"
		if passed {
			status = "passed"
		}
		tests = append(tests, gradescopeTest{
			Name: plain.Line(name), NameFormat: gradescopeText, Status: status,
			Output: output, OutputFormat: gradescopeText, Visibility: "visible",
		})
	}
	if r.noRuleToBlame() {
		add("submission", false, r.explainVerdict())
	}
	if !r.judged() {
		return tests
	}
	checks := slices.Concat(r.clearestFirst(), r.checksThat(held), r.checksThat(missed), r.checksThat(skipped))
	for _, c := range checks {
		var asides []string
		if !c.Required {
			asides = append(asides, "stretch")
		}
		o, output := r.outcome(c), plain.Line(c.sentence())
		switch o {
		case broken:
			output = r.explain(c)
		case missed:
			asides = append(asides, "does not count")
		case skipped:
			asides = append(asides, "not checked")
		}
		name := c.Rule
		if asides != nil {
			name += " (" + strings.Join(asides, ", ") + ")"
		}
		add(name, o == held, output)
	}
	return tests
}
