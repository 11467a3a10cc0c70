package grader_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// editedPool is a pool solution with some of its text replaced.
func editedPool(t *testing.T, name string, oldNew ...string) grader.Submission {
	t.Helper()
	source, err := os.ReadFile("../solutions/pool/" + name)
	require.NoError(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		require.Contains(t, string(source), oldNew[i])
	}
	return grader.Submission{Kata: "pool", Path: "mine.go", Source: []byte(strings.NewReplacer(oldNew...).Replace(string(source)))}
}

func TestWithoutACCompilerTheOtherRulesDecide(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the suite a second way")
	}
	t.Setenv("CC", "no-such-compiler")
	t.Setenv("CGO_ENABLED", "")

	result := grader.Grade(t.Context(), editedPool(t, "pool.go"), grader.Options{})
	if checkOf(t, result, "no-races").Status == report.Held {
		t.Skip("the race detector needs no C compiler here")
	}
	assert.Equal(t, report.Pass, result.Verdict, result.Message)
	assert.Equal(t, report.Skipped, checkOf(t, result, "no-races").Status)
	assert.Contains(t, render(t, result), "Data races were not checked")

	result = grader.Grade(t.Context(), editedPool(t, "testdata/wrong/load_then_add.go"), grader.Options{})
	assert.Equal(t, report.Broken, checkOf(t, result, "once").Status)
}

func TestWithoutGoTheVerdictIsAnError(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	result := grader.Grade(t.Context(), editedPool(t, "pool.go"), grader.Options{})
	assert.Equal(t, report.Error, result.Verdict)
	assert.Contains(t, result.Message, "install Go")
}

func TestAnInterleavingBugIsShrunkAndItsLineNamed(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "testdata/wrong/load_then_add.go", "next.Add(1)", `next.Add(1); println("claimed")`)
	check := checkOf(t, grader.Grade(t.Context(), sub, grader.Options{}), "once")
	require.NotNil(t, check.Explanation)

	assert.Contains(t, check.Message, "when a goroutine was paused")
	assert.Regexp(t, `^limit 2, [23] tasks`, check.Explanation.Scenario)
	require.NotEmpty(t, check.Explanation.Sites)
	assert.Contains(t, strings.Split(string(sub.Source), "\n")[check.Explanation.Sites[0].Line-1], "next.")
	printed := strings.Count(check.Explanation.Output, "claimed")
	assert.True(t, printed >= 2 && printed <= 6, "only the failing run's prints are kept, but there are %d", printed)
}

func TestAStretchRuleDecidesOnlyWhenStrict(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "testdata/wrong/spare_workers.go")
	lenient := grader.Grade(t.Context(), sub, grader.Options{})
	assert.Equal(t, report.Pass, lenient.Verdict)
	assert.Equal(t, report.Broken, checkOf(t, lenient, "few-goroutines").Status)
	assert.Nil(t, checkOf(t, lenient, "few-goroutines").Explanation)
	assert.Equal(t, report.Fail, grader.Grade(t.Context(), sub, grader.Options{Strict: true}).Verdict)
}
