package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func feedback(t *testing.T, r Result) string {
	t.Helper()
	var b strings.Builder
	require.NoError(t, r.WriteFeedback(&b))
	return b.String()
}

func TestAnAuthorSeesTheirFailuresAndNothingOfTheInterviewers(t *testing.T) {
	const path = "/home/SECRET/inbox/ann.go"
	asked := ranTwice("once")
	asked.Ask, asked.Replay = "SECRET?", "SECRET"
	stub := untouched()
	stub.Submission, stub.Message = path, "Write your solution in "+path
	for want, result := range map[string]Result{
		"a ran twice":       with(passing(path), asked),
		"undefined: atomic": invalid(path),
		"not your fault":    unjudged(path, Error, "suite/suite.go:12: SECRET"),
		"still the stub":    stub,
	} {
		result.KataArg = "./SECRET/gate"
		require.Contains(t, render(t, New(result), HTML, Style{}), "SECRET")
		for _, seen := range []string{feedback(t, result), render(t, New(result), Gradescope, Style{})} {
			assert.Contains(t, seen, want)
			assert.Contains(t, seen, "ann.go")
			assert.NotRegexp(t, `SECRET|Questions|kata (trace|grade)`, seen, want)
		}
	}
}

func TestFeedbackKeepsTextAsText(t *testing.T) {
	for _, verdict := range []Verdict{Fail, Invalid} {
		page := feedback(t, hostile(verdict))
		assert.Equal(t, 1, strings.Count(page, "<script"))
		assert.NotRegexp(t, `<img|[\x00\x1b\x{202e}]`, page)
	}
}
