package grader_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/timeline"
)

func TestAFalseAnswerIsARefusalAndItsStepIsMarked(t *testing.T) {
	t.Parallel()
	result := grader.Grade(t.Context(), specimenAt("tokenbucket", "wrong/allow_try_lock"), grader.Options{})
	explained := checkOf(t, result, "allow").Explanation
	require.NotNil(t, explained)
	var kinds []timeline.MarkKind
	for _, lane := range explained.Timeline.Lanes {
		for _, mark := range lane.Marks {
			kinds = append(kinds, mark.Kind)
		}
	}
	assert.ElementsMatch(t, []timeline.MarkKind{timeline.Succeeded, timeline.Refused}, kinds)
	var broke []string
	for _, step := range explained.Timeline.Steps {
		if step.Broke {
			broke = append(broke, step.Text)
		}
	}
	require.Len(t, broke, 1)
	assert.Regexp(t, `^[ab] returns false$`, broke[0])
}
