package kit

import (
	"cmp"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func rulesOf(faults []*Fault) (rules []string) {
	for _, f := range faults {
		if f != nil {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// TestOrderMatchesAModel serves a line in any order, and notes the first choice that passed someone over.
func TestOrderMatchesAModel(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		all := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Actor[int] {
			return At[int](time.Duration(rapid.IntRange(0, 4).Draw(t, "at")) * ms).
				With(rapid.IntRange(-1, 1).Draw(t, "priority")).
				Runs(time.Duration(rapid.IntRange(0, 2).Draw(t, "takes")) * ms)
		}), 1, 6).Draw(t, "actors")
		slices.SortStableFunc(all, func(a, b Actor[int]) int { return cmp.Compare(a.At, b.At) })

		h := &History{Slack: Slack}
		var waiting []int
		for id, a := range all {
			h.Calls = append(h.Calls, &Call{Lane: Lane{ID: id}, Arrived: Moment{a.At, id + 1}})
			waiting = append(waiting, id)
		}
		var broken []string
		for seq := len(all) + 1; len(waiting) > 0; seq += 3 {
			h.End = max(h.End, all[waiting[0]].At)
			present := slices.DeleteFunc(slices.Clone(waiting), func(id int) bool { return all[id].At > h.End })
			next := rapid.SampledFrom(present).Draw(t, "next")
			outranks := func(id int) bool { return all[id].At < h.End && all[id].Action > all[next].Action }
			outwaits := func(id int) bool { return all[id].At < all[next].At && all[id].Action == all[next].Action }
			switch {
			case broken != nil:
			case slices.ContainsFunc(present, outranks):
				broken = []string{rulePriority}
			case slices.ContainsFunc(present, outwaits):
				broken = []string{ruleFIFO}
			}
			c := &Callback{Lane: Lane{ID: next}, Started: Moment{h.End, seq}}
			h.End += all[next].Script.Takes
			c.Ended, h.Calls[next].Returned = Moment{h.End, seq + 1}, Moment{h.End, seq + 2}
			h.Callbacks = append(h.Callbacks, c)
			waiting = slices.DeleteFunc(waiting, func(id int) bool { return id == next })
		}

		r := ServedByCallback(h, all)
		order := r.CheckOrder(1, func(c Caller) int { return all[c.ID].Action })
		require.Equal(t, broken, rulesOf([]*Fault{order}))
		require.Empty(t, rulesOf(r.CheckSlots(1)))
	})
}

func TestALostSlotIsChargedToWhatCameBefore(t *testing.T) {
	// a runs until 10ms, and b is never served.
	blamed := func(change func(*Call, *Callback)) []string {
		a := &Call{Arrived: Moment{0, 1}, Returned: Moment{10 * ms, 6}}
		b := &Call{Lane: Lane{ID: 1}, Arrived: Moment{ms, 3}}
		fn := &Callback{Call: a, Started: Moment{0, 2}, Ended: Moment{10 * ms, 5}}
		change(a, fn)
		h := &History{Calls: []*Call{a, b}, Callbacks: []*Callback{fn}, Slack: Slack, Hung: true, End: time.Second}
		return rulesOf(ServedByCallback(h, make([]Actor[int], 2)).CheckSlots(1))
	}
	assert.Equal(t, []string{ruleKeepsBusy}, blamed(func(*Call, *Callback) {}))
	assert.Equal(t, []string{rulePanic}, blamed(func(_ *Call, fn *Callback) { fn.Panicked = true }))
	assert.Equal(t, []string{ruleCancel}, blamed(func(a *Call, _ *Callback) {
		a.Cancelled, a.Err = Moment{5 * ms, 4}, context.Canceled
	}))
}
