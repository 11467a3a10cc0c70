package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/report"
)

// Attempt is one grading of a specimen.
type Attempt struct {
	Specimen specimen.Specimen
	Result   report.Result
	Err      error // why there is no pass or fail
}

// Outcome says how a grading compares with the specimen's label.
type Outcome int

// The outcomes.
const (
	AsLabelled Outcome = iota
	RightFailed
	WrongPassed
	OtherRule  // a wrong specimen failed, but not for the rule that it names
	MissUnseen // a right specimen held a stretch rule that it is said to miss
	NoVerdict
)

// Outcome classifies the attempt.
func (a Attempt) Outcome() Outcome {
	switch wrong, passed := a.Specimen.Breaks != "", a.Result.Verdict == report.Pass; {
	case a.Err != nil:
		return NoVerdict
	case wrong && passed:
		return WrongPassed
	case wrong && !a.broke(a.Specimen.Breaks):
		return OtherRule
	case !wrong && !passed:
		return RightFailed
	case !wrong && slices.ContainsFunc(a.Specimen.Misses, func(rule string) bool { return !a.broke(rule) }):
		return MissUnseen
	}
	return AsLabelled
}

func (a Attempt) broke(rule string) bool {
	return slices.ContainsFunc(a.Result.Checks, func(check report.Check) bool {
		return check.Rule == rule && check.Status == report.Broken
	})
}

// Problem describes an outcome other than AsLabelled, for which it is empty.
func (a Attempt) Problem() string {
	var says string
	switch s := a.Specimen; a.Outcome() {
	case AsLabelled:
		return ""
	case NoVerdict:
		return fmt.Sprintf("%s got no verdict: %v", s.Path, a.Err)
	case RightFailed:
		says = "should pass, but fails"
	case WrongPassed:
		says = "should fail " + s.Breaks + ", but passes; give the suite a case that shows its bug"
	case OtherRule:
		says = "should fail " + s.Breaks + ", but fails only other rules"
	case MissUnseen:
		says = "should miss " + strings.Join(s.Misses, " and ") + ", but does not; mend its Misses line or the suite"
	}
	return withBrokenRules(fmt.Sprintf("%s, on seed %d, %s", a.Specimen.Path, a.Result.Seed, says), a.Result)
}

func withBrokenRules(heading string, result report.Result) string {
	lines := []string{heading}
	for _, check := range result.Checks {
		if check.Status == report.Broken {
			lines = append(lines, "  "+check.Rule+": "+check.Message)
		}
	}
	return strings.Join(lines, "\n")
}
