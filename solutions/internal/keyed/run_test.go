package keyed

import (
	"errors"
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

var errNotFound = errors.New("not found")

// TestOutcomesAreTracedToTheirSources has callers take turns, each getting the
// outcome of any source that has ended, for the right key or the wrong one.
func TestOutcomesAreTracedToTheirSources(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		h := &sim.History{Slack: sim.Slack}
		seq := 0
		now := func() sim.Moment { seq++; return sim.Moment{At: h.End, Seq: seq} }
		requests, values := map[int]request{}, map[int]any{}
		var all []callers.Caller
		var explained, replayed []bool
		received := map[[2]int]bool{}

		for id := range rapid.IntRange(1, 6).Draw(t, "callers") {
			h.End += time.Duration(rapid.IntRange(0, 1).Draw(t, "gap")) * time.Second
			key := rapid.IntRange(0, 1).Draw(t, "key")
			call := &sim.Call{CallPlan: sim.CallPlan{ID: id}, Arrived: now()}
			if n := len(h.Works); n == 0 || rapid.Bool().Draw(t, "starts a source") {
				w := &sim.Work{Script: sim.Script{ID: n}, Started: now(), Ended: now()}
				if rapid.Bool().Draw(t, "fails") {
					w.Err = errors.New("failed")
				}
				h.Works, requests[n] = append(h.Works, w), request{id: n, keys: []int{0, 1}}
			}
			w := rapid.SampledFrom(h.Works).Draw(t, "source")
			given := rapid.SampledFrom([]int{key, key, 1 - key}).Draw(t, "key given")
			if w.Err != nil {
				call.Err, given = fmt.Errorf("wrapped: %w", w.Err), key
			} else {
				values[id] = requests[w.Script.ID].value(given)
			}
			call.Returned = now()
			h.Calls, all = append(h.Calls, call), append(all, callers.Caller{Arg: key})

			outcome := [2]int{w.Script.ID, key}
			explained = append(explained, given == key)
			replayed = append(replayed, given == key && (received[outcome] || w.Ended.At < h.End))
			received[outcome] = received[outcome] || given == key
		}

		r := Run{Run: callers.Waiting(h, all), notFound: errNotFound}
		r.trace(requests, values)
		for i, a := range r.Asks {
			require.Equal(t, explained[i], r.Unexplained(a, "") == nil, "caller %d is explained", i)
			require.Equal(t, replayed[i], r.Replayed(a) != nil, "caller %d got an old outcome", i)
		}
	})
}

func TestLookAlikeKeysPrintAlikeButDiffer(t *testing.T) {
	for _, verb := range []string{"%v", "%+v", "%#v", "%T"} {
		require.Equal(t, fmt.Sprintf(verb, keyOf(0)), fmt.Sprintf(verb, keyOf(LookAlike)))
	}
	require.Equal(t, []int{0, LookAlike, Nil, unknown}, Numbers(keyOf(0), keyOf(LookAlike), nil, Name(0)))
}
