package rules

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/sim"
)

const slotHorizon = 40 * time.Millisecond

// drawWorks plays random starts and ends, many of them within one instant.
func drawWorks(t *rapid.T) (works []*sim.Work, peak int) {
	var running []*sim.Work
	var now sim.Moment
	for range rapid.IntRange(0, 16).Draw(t, "events") {
		now = sim.Moment{At: now.At + time.Duration(rapid.IntRange(0, 2).Draw(t, "gap"))*time.Millisecond, Seq: now.Seq + 1}
		if i := rapid.IntRange(-2, len(running)-1).Draw(t, "ends"); i >= 0 {
			running[i].Ended = now
			running = slices.Delete(running, i, i+1)
			continue
		}
		w := &sim.Work{Started: now, Script: sim.Script{Label: sim.Label(len(works))}}
		works, running = append(works, w), append(running, w)
		peak = max(peak, len(running))
	}
	return works, peak
}

func checkSeeded(t *testing.T, property func(*rapid.T)) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, property)
}

func TestLimitAgreesWithCounting(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		works, peak := drawWorks(t)
		for limit := 1; limit < 6; limit++ {
			assert.Equal(t, peak > limit, Limit(works, limit) != nil)
		}
	})
}

func TestKeepsBusyAgreesWithLookingAtEachMillisecond(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		works, _ := drawWorks(t)
		var waits []Wait
		for _, w := range works {
			waits = append(waits, Wait{From: max(0, w.Started.At-time.Duration(rapid.IntRange(0, 2).Draw(t, "wait"))*time.Millisecond), To: w.Started.At})
		}
		for limit := 1; limit < 4; limit++ {
			idle := false
			for at := time.Millisecond / 2; at < slotHorizon; at += time.Millisecond {
				running := slices.DeleteFunc(slices.Clone(works), func(w *sim.Work) bool { return at < w.Started.At || w.Ended.Or(slotHorizon) < at })
				idle = idle || len(running) < limit && slices.ContainsFunc(waits, func(w Wait) bool { return w.From < at && at < w.To })
			}
			assert.Equal(t, idle, KeepsBusy(&sim.History{End: slotHorizon, Slack: sim.Slack}, works, limit, waits) != nil)
		}
	})
}

func TestOutlivedAndSeeEndAgreeWithTheirDefinitions(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		works, _ := drawWorks(t)
		call := &sim.Call{Returned: sim.Moment{Seq: rapid.IntRange(1, 17).Draw(t, "returned")}}
		ended := 0
		for seq := 1; seq <= call.Returned.Seq; seq++ {
			if slices.ContainsFunc(works, func(w *sim.Work) bool { return w.Ended.Seq == seq }) {
				ended++
			}
		}
		assert.Equal(t, ended < len(works), Outlived(call, works) != nil)

		stop := time.Duration(rapid.IntRange(0, 20).Draw(t, "stop")) * time.Millisecond
		unaware := false
		for _, w := range works {
			if due := max(stop, w.Started.At); due < w.Ended.Or(slotHorizon) {
				delay := time.Duration(rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "delay")) * time.Millisecond
				w.SawCancel, unaware = sim.Moment{At: due + delay, Seq: 1}, unaware || delay > 0
			}
		}
		assert.Equal(t, unaware, SeeEnd(&sim.History{End: slotHorizon, Slack: sim.Slack}, works, stop, "") != nil)
	})
}
