package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALowScoreIsAddedUpFromZeroAndMarkedIfUnfinished(t *testing.T) {
	r := passing("slip.go")
	r.Verdict, r.Score = Fail, 7
	r.Scoring = &Scoring{Unfinished: true, Note: "Read it.", Parts: []ScorePart{
		{Name: "limit", Points: 7, Of: 45}, {Name: "order", Of: 45}, {Name: "pass", Of: 10},
	}}
	var alone, table strings.Builder
	require.NoError(t, New(r).Write(&alone, Text, Style{}))
	assert.Contains(t, alone.String(), "score 7 = 7 (limit)\nnote: Read it.\n")
	require.NoError(t, New(r, passing("z.go")).Write(&table, Text, Style{}))
	assert.Regexp(t, `z.go +pass +100 .*\nslip.go +fail +7\? `, table.String())
	assert.Contains(t, table.String(), "? could not be judged further")
	assert.Contains(t, table.String(), "note: Read it. (slip.go)")
}

func TestOnlyTheFormatsForPeopleAreRanked(t *testing.T) {
	failing := with(passing("first.go"), Check{Rule: "limit", Status: Broken})
	for format, ranked := range map[Format]bool{Text: true, HTML: true, JSON: false, JUnit: false, CSV: false} {
		var out strings.Builder
		require.NoError(t, New(failing, passing("second.go")).Write(&out, format, Style{}))
		text := out.String()
		assert.Equal(t, ranked, strings.Index(text, "second.go") < strings.Index(text, "first.go"), format)
	}
}

func TestWhatMayBeARealAttemptHeadsTheZeros(t *testing.T) {
	idle, slip := failing("b-idle.go"), failing("c-slip.go")
	idle.Score, idle.Scoring = 0, &Scoring{}
	slip.Score, slip.Scoring = 0, &Scoring{Unfinished: true}
	var order []string
	for _, r := range New(invalid("a-refused.go"), idle, slip).ranked().Results {
		order = append(order, r.Submission)
	}
	assert.Equal(t, []string{"c-slip.go", "b-idle.go", "a-refused.go"}, order)
}
