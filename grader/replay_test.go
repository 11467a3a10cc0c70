package grader_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

func TestAReplayTokenFollowsTheCodeAsFarAsItCan(t *testing.T) {
	t.Parallel()
	const bug = "testdata/wrong/load_then_add.go"
	token := checkOf(t, grader.Grade(t.Context(), editedPool(t, bug), grader.Options{}), "once").Replay
	assert.Less(t, len(token), 50)
	replay := func(sub grader.Submission, token string) (grader.Walkthrough, error) {
		return grader.Replay(t.Context(), sub, token, grader.Options{})
	}

	t.Run("prints are added", func(t *testing.T) {
		walk, err := replay(editedPool(t, bug, "	wg.Wait()\n", "	println(\"waiting\")\n	wg.Wait()\n	println(\"done\")\n"), token)
		require.NoError(t, err)
		assert.True(t, walk.Broke)
		printed := map[string]time.Duration{}
		for _, row := range walk.Interleaving.Rows {
			if row.Kind == timeline.Printed {
				printed[row.Text] = row.At
			}
		}
		assert.Equal(t, map[string]time.Duration{"waiting\n": 0, "done\n": walk.Timeline.End}, printed)
	})
	t.Run("the bug is mended around its line", func(t *testing.T) {
		walk, err := replay(editedPool(t, bug, "i := int(next.Load())", "i := int(mended.Add(1)) - 1", "var next ", "var next, mended "), token)
		require.NoError(t, err)
		assert.False(t, walk.Broke)
		assert.Equal(t, "once", walk.Rule)
	})
	t.Run("its line is gone", func(t *testing.T) {
		_, err := replay(editedPool(t, "pool.go"), token)
		assert.ErrorIs(t, err, grader.ErrStaleToken)
	})
	t.Run("it is damaged, or for another kata", func(t *testing.T) {
		_, err := replay(editedPool(t, bug), token[:len(token)-2])
		assert.ErrorIs(t, err, grader.ErrBadToken)
		_, err = replay(specimenAt("queue", "wrong/slot_free_before_handover"), token)
		assert.ErrorIs(t, err, grader.ErrBadToken)
	})
}

func TestAnEarlierFailureIsTriedFirst(t *testing.T) {
	t.Parallel()
	sub := editedPool(t, "testdata/wrong/load_then_add.go")
	usual := grader.Grade(t.Context(), sub, grader.Options{})
	token := checkOf(t, usual, "once").Replay
	again := grader.Grade(t.Context(), sub, grader.Options{Seed: 9, First: []string{"not a token", token}})
	require.Equal(t, report.Fail, again.Verdict, again.Message)
	assert.Equal(t, token, checkOf(t, again, "once").Replay)

	mended := editedPool(t, "pool.go")
	with, without := grader.Grade(t.Context(), mended, grader.Options{First: []string{token}}), grader.Grade(t.Context(), mended, grader.Options{})
	assert.Equal(t, report.Pass, with.Verdict)
	assert.Greater(t, with.Coverage.Plain, without.Coverage.Plain)
	assert.False(t, slices.ContainsFunc(with.Checks, func(c report.Check) bool { return c.Status != report.Held }))
}
