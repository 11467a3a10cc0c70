package progress

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/teaching"
)

func start(round string, fromStub bool) history.Record {
	return history.Record{Kind: history.Started, Kata: "pool", Round: round, Limit: 600_000, FromStub: fromStub}
}

func at(kind history.Kind, round string, seconds history.Millis, missed ...string) history.Record {
	return history.Record{Kind: kind, Kata: "pool", Round: round, Elapsed: seconds * 1000, Missed: missed}
}

func hint(n int) history.Record { return history.Record{Kind: history.Hinted, Kata: "pool", Hint: n} }

func pool(records ...history.Record) Kata { return Of("pool", records) }

func TestState(t *testing.T) {
	learned := history.Record{Kind: history.Learned, Kata: "pool"}
	timeout := at(history.TimedOut, "a", 600)
	assert.Equal(t, New, pool(history.Record{Kind: history.Learned, Kata: "queue"}).State())
	assert.Equal(t, Learned, pool(learned).State())
	assert.Equal(t, Started, pool(learned, start("a", true)).State())
	assert.Equal(t, Tried, pool(start("a", true), timeout).State())
	assert.Equal(t, Tried, pool(start("a", true), at(history.Abandoned, "a", 0)).State())
	assert.Equal(t, Passed, pool(start("a", true), timeout, at(history.Overtime, "a", 700)).State())
	assert.Equal(t, Passed, pool(start("a", true), at(history.Passed, "a", 5), start("b", true)).State())
}

func TestBestIsThatOfRoundsPassedInTimeFromTheStub(t *testing.T) {
	best, ok := pool(
		start("a", true), at(history.Passed, "a", 500),
		start("b", true), at(history.Passed, "b", 300),
		start("c", false), at(history.Passed, "c", 1),
		start("d", true), at(history.TimedOut, "d", 90), at(history.Overtime, "d", 100),
		start("e", true), at(history.Passed, "e", 400),
	).Best()
	assert.True(t, ok)
	assert.Equal(t, 300*time.Second, best)
}

func TestARuleIsMissedOnceARound(t *testing.T) {
	k := pool(
		start("a", true), at(history.Attempted, "a", 1, "limit", "order"), at(history.Attempted, "a", 2, "limit"),
		start("b", true), at(history.Attempted, "b", 1, "order"),
	)
	assert.Equal(t, []Miss{{"order", 2}, {"limit", 1}}, k.Misses())
}

func TestHintsStartAgainWithEachRound(t *testing.T) {
	k := pool(hint(1), hint(2), start("a", true), hint(1), at(history.Passed, "a", 5), hint(2))
	assert.Equal(t, 2, k.Hints.Steps())
	assert.Len(t, k.Rounds[0].Hints, 1, "hints before the start or after the pass are not the round's")
}

func TestARoundWhoseStartIsLostStillCountsButCannotResume(t *testing.T) {
	assert.True(t, pool(at(history.Passed, "a", 5)).Solved())
	_, unfinished := pool(at(history.Attempted, "a", 5)).Unfinished()
	assert.False(t, unfinished)
}

func TestARoundForgetsItsOldestFailures(t *testing.T) {
	var r Round
	for i := range 100 {
		r.Apply(history.Record{Kind: history.Attempted, Replays: []string{strconv.Itoa(i)}})
	}
	assert.Len(t, r.Replays, mostReplays)
	assert.Equal(t, []string{"99", "98"}, r.Replays[:2])
}

func TestTheUnaidedBestLeavesOutHintsAndStoppedClocks(t *testing.T) {
	paused := at(history.Passed, "c", 30)
	paused.Paused = true
	k := pool(
		start("a", true), hint(1), at(history.Passed, "a", 10),
		start("b", true), at(history.Left, "b", 5), at(history.Passed, "b", 20),
		start("c", true), paused,
		start("d", true), at(history.Left, "d", 0), at(history.Passed, "d", 40), // left before the clock had started
	)
	best, _ := k.Best()
	unaided, _ := k.UnaidedBest()
	assert.Equal(t, []time.Duration{10 * time.Second, 40 * time.Second}, []time.Duration{best, unaided})
}

func TestAHintSpeaksToTheFailingRuleOnceAndThenGoesOn(t *testing.T) {
	limit, order := teaching.Rule{Name: "limit", Hint: "Count."}, teaching.Rule{Name: "order", Hint: "Index."}
	var given Hints
	for _, failing := range []teaching.Rule{limit, limit, order, {Name: "bare"}, limit} {
		if record, ok := given.Next(3, failing); ok {
			given = given.With(record)
		}
	}
	assert.Equal(t, Hints{{1, "limit"}, {2, ""}, {2, "order"}, {3, ""}}, given)
}
