package draw

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/timeline"
)

const ms = time.Millisecond

func TestALaneShowsAllThatTheScenarioSaysOfItsContext(t *testing.T) {
	run := Run{LastEvent: 9 * ms, Calls: []Call{
		{Label: "late", Plan: "cancelled at 9ms", Cancelled: Moment{9 * ms, 8}, Result: OK},
		{Label: "never", Plan: "deadline at 50ms", Result: Refused},
		{Label: "expired", Plan: "deadline at 0ms", Cancelled: Moment{0, 7}, Expired: true, Result: Failed},
	}}
	for i := range run.Calls {
		run.Calls[i].Arrived, run.Calls[i].Returned = Moment{0, 2*i + 1}, Moment{0, 2*i + 2}
	}
	picture := run.Timeline(nil)
	assert.Equal(t, []timeline.Lane{
		{Label: "late", Marks: []timeline.Mark{{At: 9 * ms, Kind: timeline.Cancelled}, {Kind: timeline.Succeeded}}},
		{Label: "never", Marks: []timeline.Mark{{Kind: timeline.Refused}}, Note: "not reached: deadline at 50ms"},
		{Label: "expired", Marks: []timeline.Mark{{Kind: timeline.Cancelled}}, Note: "deadline at 0ms"},
	}, picture.Lanes)
	assert.Equal(t, "the context of expired reaches its deadline", picture.Steps[6].Text)
}

func TestTheStepsOfALongRunIncludeItsFault(t *testing.T) {
	var run Run
	for i := range 3 * maxSteps {
		run.Calls = append(run.Calls, Call{Label: strconv.Itoa(i), Arrived: Moment{0, i + 1}})
	}
	for _, culprit := range []int{0, 2 * maxSteps, 3*maxSteps - 1} {
		steps := run.Timeline(&Focus{Event: run.Calls[culprit].Arrived}).Steps
		assert.Len(t, steps, maxSteps)
		broke := slices.IndexFunc(steps, func(s timeline.Step) bool { return s.Broke })
		require.GreaterOrEqual(t, broke, 0)
		assert.Equal(t, strconv.Itoa(culprit)+" is called", steps[broke].Text)
	}
	assert.Equal(t, "449 is called", run.Timeline(nil).Steps[maxSteps-1].Text)
}
