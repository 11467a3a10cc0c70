package practice

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/workspace"
)

var (
	pool, _    = grader.Lookup("pool")
	settled, _ = grader.Lookup("settled")
)

// newSession opens a workspace that holds two katas.
func newSession(t *testing.T) Session {
	t.Helper()
	dir := t.TempDir()
	_, err := workspace.Init(dir, []grader.Kata{pool, settled})
	require.NoError(t, err)
	s, err := Open(dir)
	require.NoError(t, err)
	return s
}

func record(t *testing.T, s Session, kata grader.Kata, records ...history.Record) {
	t.Helper()
	for _, r := range records {
		require.NoError(t, s.record(kata, r))
	}
}

func started(id string, fromStub bool) history.Record {
	return history.Record{Kind: history.Started, Round: id, Limit: history.InMillis(time.Minute), FromStub: fromStub}
}

func passed(id string, after time.Duration) history.Record {
	return history.Record{Kind: history.Passed, Round: id, Elapsed: history.InMillis(after)}
}

func writeCode(t *testing.T, s Session) {
	t.Helper()
	require.NoError(t, os.WriteFile(s.Workspace.SolutionFile(pool), []byte("mine"), 0o666))
}

func progressOf(t *testing.T, s Session, kata grader.Kata) progress.Kata {
	t.Helper()
	past, err := s.Progress(kata)
	require.NoError(t, err)
	return past
}

func TestHintsComeInTurnAndStartAgainWithEachRound(t *testing.T) {
	s := newSession(t)
	next := func() Hint {
		hint, err := s.Hint(t.Context(), pool)
		require.NoError(t, err)
		return hint
	}
	assert.Equal(t, []int{1, 2, 3}, []int{next().Given.Steps(), next().Given.Steps(), next().Given.Steps()})
	assert.True(t, next().AllGiven)
	assert.Len(t, progressOf(t, s, pool).Hints, 3, "asking again records nothing")
	record(t, s, pool, started("a", true))
	assert.False(t, next().AllGiven)
	assert.Len(t, progressOf(t, s, pool).Rounds[0].Hints, 1)
}

func TestOnlyAPassUnlocksTheReference(t *testing.T) {
	s := newSession(t)
	unlocked := func() bool {
		yes, err := s.ReferenceUnlocked(pool)
		require.NoError(t, err)
		return yes
	}
	record(t, s, pool, started("a", true))
	assert.False(t, unlocked())
	record(t, s, pool, passed("a", time.Second))
	assert.True(t, unlocked())
}

func TestAResetEndsARoundThatWaitsButNotOneThatRuns(t *testing.T) {
	s := newSession(t)
	record(t, s, pool, started("a", true))
	writeCode(t, s)
	running, err := s.Plan(pool, Request{})
	require.NoError(t, err)
	reset, err := s.Reset(pool)
	require.NoError(t, err)
	assert.False(t, reset.EndedRound)
	assert.FileExists(t, filepath.Join(s.Workspace.Root, reset.SavedTo, "pool.go"))

	require.NoError(t, running.Close())
	reset, err = s.Reset(pool)
	require.NoError(t, err)
	assert.Equal(t, Reset{Done: true, EndedRound: true}, reset)
	assert.Equal(t, progress.Tried, progressOf(t, s, pool).State())
}

func TestSuggestionsFollowALearnerThroughTwoKatas(t *testing.T) {
	// The clock stands still in a bubble, so midnight cannot pass during the test.
	synctest.Test(t, followALearner)
}

func followALearner(t *testing.T) {
	s, now, katas := newSession(t), time.Now(), []grader.Kata{pool, settled}
	expect := func(action overview.Action, kata string) {
		t.Helper()
		all, err := s.Overview(katas, now)
		require.NoError(t, err)
		assert.Equal(t, action, all.Next.Action)
		assert.Equal(t, kata, all.Next.Kata.Name)
	}
	reviewAll := func() {
		deck, err := s.Cards(katas, now.Location())
		require.NoError(t, err)
		for sitting := s.Review(deck.DueAt(now)); sitting.Left() > 0; {
			require.NoError(t, sitting.Rate(history.Good))
		}
	}

	expect(overview.Primer, "")
	require.NoError(t, s.FinishPrimer())
	expect(overview.Learn, "pool")
	require.NoError(t, s.FinishLesson(pool))
	expect(overview.Write, "pool")
	record(t, s, pool, started("a", true))
	expect(overview.Resume, "pool")
	record(t, s, pool, passed("a", 10*time.Second))
	expect(overview.Review, "")
	reviewAll()
	expect(overview.Learn, "settled")
	record(t, s, settled, started("b", true), passed("b", 50*time.Second))
	reviewAll()
	expect(overview.Improve, "settled")
	now = now.AddDate(0, 0, 1)
	expect(overview.Review, "")
}

func TestOutsideAWorkspaceNothingIsRecorded(t *testing.T) {
	s, err := Open(t.TempDir())
	require.ErrorIs(t, err, workspace.ErrNotFound)
	assert.ErrorIs(t, s.FinishLesson(pool), workspace.ErrNotFound)
	_, err = s.Plan(pool, Request{})
	assert.ErrorIs(t, err, workspace.ErrNotFound)
	_, err = s.Reset(pool)
	assert.ErrorIs(t, err, workspace.ErrNotFound)
	all, err := s.Overview(grader.Katas(), time.Now())
	require.NoError(t, err)
	assert.Equal(t, overview.MakeWorkspace, all.Next.Action)
}

func TestAnUntimedPassSolvesAKataAndLeavesItsRoundsAlone(t *testing.T) {
	s := newSession(t)
	record(t, s, pool, started("a", true))
	require.NoError(t, s.RecordUntimedPass(pool))
	require.NoError(t, s.RecordUntimedPass(pool))
	past := progressOf(t, s, pool)
	_, resumable := past.Unfinished()
	_, hasBest := past.Best()
	assert.Equal(t, []bool{true, true, false}, []bool{past.Solved(), resumable, hasBest})
	assert.Len(t, past.Rounds, 1)
	records, err := s.records()
	require.NoError(t, err)
	assert.Len(t, records, 2, "it is recorded once")
}

func TestARoundThatAnUntimedPassOvertookIsNotSuggested(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSession(t)
		next := func() overview.Action {
			time.Sleep(time.Minute)
			all, err := s.Overview([]grader.Kata{pool, settled}, time.Now())
			require.NoError(t, err)
			return all.NextRound.Action
		}
		record(t, s, pool, started("a", true))
		assert.Equal(t, overview.Resume, next())
		require.NoError(t, s.RecordUntimedPass(pool))
		assert.NotEqual(t, overview.Resume, next())
		record(t, s, pool, started("b", true))
		assert.Equal(t, overview.Resume, next())
	})
}

func TestThereAreNoHintsWhileAMockRuns(t *testing.T) {
	s := newSession(t)
	plan, err := s.Plan(pool, Request{Mock: true})
	require.NoError(t, err)
	_, err = plan.Start()
	require.NoError(t, err)
	_, err = s.Hint(t.Context(), pool)
	assert.ErrorIs(t, err, ErrInMock)

	require.NoError(t, plan.Close()) // as a kill would
	_, err = s.Hint(t.Context(), pool)
	assert.NoError(t, err)
	assert.Equal(t, progress.Tried, progressOf(t, s, pool).State(), "it cannot be resumed")
}

func TestAMockSparesAKataThatIsHalfDone(t *testing.T) {
	s := newSession(t)
	writeCode(t, s)
	for range 20 {
		kata, err := s.DrawMock([]grader.Kata{pool, settled})
		require.NoError(t, err)
		require.Equal(t, "settled", kata.Name)
	}
}

func TestTheRoundMostWorthPlaying(t *testing.T) {
	now := time.Date(2030, 5, 8, 12, 0, 0, 0, time.UTC)
	queue, _ := grader.Lookup("queue")
	s, katas := newSession(t), []grader.Kata{pool, settled, queue}
	play := func(kata grader.Kata, id string, daysAgo int, end history.Kind, missed ...string) {
		for _, r := range []history.Record{
			started(id, true), {Kind: history.Attempted, Round: id, Missed: missed}, {Kind: end, Round: id},
		} {
			r.At = now.AddDate(0, 0, -daysAgo)
			record(t, s, kata, r)
		}
	}
	expect := func(action overview.Action, kata string, fresh bool) {
		t.Helper()
		all, err := s.Overview(katas, now)
		require.NoError(t, err)
		next := all.NextRound
		assert.Equal(t, []any{action, kata, fresh}, []any{next.Action, next.Kata.Name, next.Fresh})
	}
	expect(overview.Begin, "pool", false)
	play(settled, "a", 4, history.TimedOut, "no-leaks")
	expect(overview.Retry, "settled", false)
	play(settled, "b", 3, history.Passed)
	expect(overview.Recall, "settled", true)
	play(pool, "c", 2, history.Passed, "no-leaks")
	expect(overview.Drill, "pool", true)
	play(pool, "d", 0, history.Passed, "no-leaks")
	play(settled, "e", 0, history.Passed)
	expect(overview.Begin, "queue", false)
}
