package grader_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/report"
)

// assertFairScore holds a specimen to the band that docs/score.md gives for its kind.
func assertFairScore(t *testing.T, s specimen.Specimen, result report.Result) {
	t.Helper()
	require.NotNil(t, result.Scoring)
	points, of := 0, 0
	for _, part := range result.Scoring.Parts {
		points, of = points+part.Points, of+part.Of
	}
	assert.Equal(t, result.Score, points)
	assert.Equal(t, 100, of)

	least, most := 55, 90
	switch {
	case s.Breaks == "":
		least, most = 100, 100
	case s.Shirks == specimen.Nothing:
		least, most = 0, 10
	case s.Shirks == specimen.Dodge:
		least, most = 0, 45
	case s.Breaks == "bad-args":
		least = 85
	case result.Scoring.Unfinished:
		least = 0
		assert.Contains(t, render(t, result), "cannot be judged further")
	}
	assert.GreaterOrEqual(t, result.Score, least, "%+v", result.Scoring)
	assert.LessOrEqual(t, result.Score, most, "%+v", result.Scoring)
}

func TestEveryKataHasSpecimensThatShirk(t *testing.T) {
	for _, kata := range checkable(t) {
		for _, way := range []specimen.Shirking{specimen.Nothing, specimen.Dodge} {
			shirks := func(s specimen.Specimen) bool { return s.Shirks == way }
			assert.True(t, slices.ContainsFunc(kata.Specimens, shirks), "%s has no Attempt: %s", kata.Name, way)
		}
	}
}

func TestOneSlipThatStopsEveryRunIsMarkedToBeRead(t *testing.T) {
	t.Parallel()
	const forgetsToCount = "var wg sync.WaitGroup; for w := 0; w < limit; { wg.Add(1); go func() {\ndefer wg.Done()\n}() }"
	result := grader.Grade(t.Context(), accidentalPool(forgetsToCount, ""), grader.Options{})
	require.Equal(t, report.Fail, result.Verdict, result.Message)
	assert.True(t, result.Scoring.Unfinished)
	assert.Contains(t, result.Scoring.Note, "read it")
	assert.Equal(t, 5, checkOf(t, result, "terminates").Explanation.Sites[0].Line, "the loop is to blame")
}
