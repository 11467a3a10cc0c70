package kit

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const slotHorizon = 40 * ms

var history = &History{End: slotHorizon, Slack: Slack}

// drawCallbacks plays random starts and ends, many of them within one instant.
func drawCallbacks(t *rapid.T) (callbacks []*Callback, peak int) {
	var running []*Callback
	var now Moment
	for range rapid.IntRange(0, 16).Draw(t, "events") {
		now = Moment{At: now.At + time.Duration(rapid.IntRange(0, 2).Draw(t, "gap"))*ms, Seq: now.Seq + 1}
		if i := rapid.IntRange(-2, len(running)-1).Draw(t, "ends"); i >= 0 {
			running[i].Ended = now
			running = slices.Delete(running, i, i+1)
			continue
		}
		w := &Callback{Started: now, Lane: Lane{Label: Label(len(callbacks))}}
		callbacks, running = append(callbacks, w), append(running, w)
		peak = max(peak, len(running))
	}
	return callbacks, peak
}

func checkSeeded(t *testing.T, property func(*rapid.T)) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, property)
}

func TestLimitAgreesWithCounting(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		callbacks, peak := drawCallbacks(t)
		for limit := 1; limit < 6; limit++ {
			assert.Equal(t, peak > limit, history.CheckLimit(callbacks, limit) != nil)
		}
	})
}

func TestKeepsBusyAgreesWithLookingAtEachMillisecond(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		callbacks, _ := drawCallbacks(t)
		var waits []Wait
		for _, w := range callbacks {
			waited := time.Duration(rapid.IntRange(0, 2).Draw(t, "wait")) * ms
			waits = append(waits, Wait{From: max(0, w.Started.At-waited), To: w.Started.At})
		}
		for limit := 1; limit < 4; limit++ {
			idle := false
			for at := ms / 2; at < slotHorizon; at += ms {
				running := slices.DeleteFunc(slices.Clone(callbacks), func(w *Callback) bool {
					return at < w.Started.At || w.Ended.Or(slotHorizon) < at
				})
				waiting := slices.ContainsFunc(waits, func(w Wait) bool { return w.From < at && at < w.To })
				idle = idle || len(running) < limit && waiting
			}
			assert.Equal(t, idle, history.CheckBusy(callbacks, limit, waits) != nil)
		}
	})
}

func TestWaitedForAndCancelSeenAgreeWithTheirDefinitions(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		callbacks, _ := drawCallbacks(t)
		call := &Call{Returned: Moment{Seq: rapid.IntRange(1, 17).Draw(t, "returned")}}
		ended := 0
		for seq := 1; seq <= call.Returned.Seq; seq++ {
			if slices.ContainsFunc(callbacks, func(w *Callback) bool { return w.Ended.Seq == seq }) {
				ended++
			}
		}
		assert.Equal(t, ended < len(callbacks), history.CheckWaitedFor(call, callbacks) != nil)

		stop := time.Duration(rapid.IntRange(0, 20).Draw(t, "stop")) * ms
		unaware := false
		for _, w := range callbacks {
			if due := max(stop, w.Started.At); due < w.Ended.Or(slotHorizon) {
				delay := time.Duration(rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "delay")) * ms
				w.SawCancel, unaware = Moment{At: due + delay, Seq: 1}, unaware || delay > 0
			}
		}
		assert.Equal(t, unaware, history.CheckCancelSeen(callbacks, stop, "") != nil)
	})
}
