package line

import (
	"cmp"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

// TestOrderRulesMatchAModel serves a line in any order, and notes each choice that passed someone over.
func TestOrderRulesMatchAModel(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) callers.Caller {
			return at(time.Duration(rapid.IntRange(0, 4).Draw(t, "at")) * ms).
				With(rapid.SampledFrom([]int{Lowest, 0, 1, Highest}).Draw(t, "priority")).
				Runs(time.Duration(rapid.IntRange(0, 2).Draw(t, "takes")) * ms)
		}), 1, 6).Draw(t, "callers")
		slices.SortStableFunc(all, func(a, b callers.Caller) int { return cmp.Compare(a.At, b.At) })

		h := &sim.History{Slack: sim.Slack}
		var waiting []int
		for id, c := range all {
			h.Calls = append(h.Calls, &sim.Call{CallPlan: sim.CallPlan{ID: id}, Arrived: sim.Moment{At: c.At, Seq: id + 1}})
			waiting = append(waiting, id)
		}
		var outranked, outwaited bool
		for seq := len(all) + 1; len(waiting) > 0; seq += 3 {
			h.End = max(h.End, all[waiting[0]].At)
			present := slices.DeleteFunc(slices.Clone(waiting), func(id int) bool { return all[id].At > h.End })
			next := rapid.SampledFrom(present).Draw(t, "next")
			for _, id := range present {
				outranked = outranked || all[id].At < h.End && all[id].Arg > all[next].Arg
				outwaited = outwaited || all[id].At < all[next].At && all[id].Arg == all[next].Arg
			}
			w := &sim.Work{Script: sim.Script{ID: next}, Started: sim.Moment{At: h.End, Seq: seq}}
			h.End += all[next].Takes
			w.Ended, h.Calls[next].Returned = sim.Moment{At: h.End, Seq: seq + 1}, sim.Moment{At: h.End, Seq: seq + 2}
			h.Works, waiting = append(h.Works, w), slices.DeleteFunc(waiting, func(id int) bool { return id == next })
		}

		r := read(h, Limit(1, all...))
		require.Equal(t, outranked, r.MostUrgentFirst() != nil, "priority")
		require.Equal(t, outwaited, r.FirstComeFirstServed() != nil, "arrival order")
		require.Nil(t, r.keepsBusy())
	})
}
