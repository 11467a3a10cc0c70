package keyed

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/kit"
)

var errNotFound = errors.New("not found")

// TestOutcomesAreTracedToTheirSources has callers take turns, each getting the
// outcome of any source that has ended, for the right key or the wrong one.
func TestOutcomesAreTracedToTheirSources(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		h := &kit.History{Slack: kit.Slack}
		seq := 0
		now := func() kit.Moment { seq++; return kit.Moment{At: h.End, Seq: seq} }
		var requests []request
		values := make([]any, 6)
		var all []Actor
		var explained, replayed []bool
		received := map[[2]int]bool{}

		for id := range rapid.IntRange(1, 6).Draw(t, "callers") {
			h.End += time.Duration(rapid.IntRange(0, 1).Draw(t, "gap")) * time.Second
			key := rapid.IntRange(0, 1).Draw(t, "key")
			call := &kit.Call{Lane: kit.Lane{ID: id}, Arrived: now()}
			if n := len(h.Callbacks); n == 0 || rapid.Bool().Draw(t, "starts a source") {
				w := &kit.Callback{Lane: kit.Lane{ID: n, Label: fmt.Sprint(n)}, Started: now(), Ended: now()}
				if rapid.Bool().Draw(t, "fails") {
					w.Err = errors.New("failed")
				}
				h.Callbacks, requests = append(h.Callbacks, w), append(requests, request{0, 1})
			}
			w := rapid.SampledFrom(h.Callbacks).Draw(t, "source")
			given := rapid.SampledFrom([]int{key, key, 1 - key}).Draw(t, "key given")
			if w.Err != nil {
				call.Err, given = fmt.Errorf("wrapped: %w", w.Err), key
			} else {
				values[id] = value{key: Key(given), source: w.Label}
			}
			call.Returned = now()
			h.Calls, all = append(h.Calls, call), append(all, Actor{Action: Key(key)})

			outcome := [2]int{w.ID, key}
			explained = append(explained, given == key)
			replayed = append(replayed, given == key && (received[outcome] || w.Ended.At < h.End))
			received[outcome] = received[outcome] || given == key
		}

		r := History{Callers: kit.ServedByReturn(h, all), notFound: errNotFound}
		r.index(all, requests, values)
		for i, a := range r.Asks {
			require.Equal(t, explained[i], r.Unexplained("routing", a) == nil, "caller %d is explained", i)
			require.Equal(t, replayed[i], r.Replayed(a) != nil, "caller %d got an old outcome", i)
		}
	})
}

func TestLookAlikeKeysPrintAlikeButDiffer(t *testing.T) {
	for _, verb := range []string{"%v", "%+v", "%#v", "%T"} {
		require.Equal(t, fmt.Sprintf(verb, Key(0).box()), fmt.Sprintf(verb, LookAlike.box()))
	}
	require.Equal(t, []Key{0, LookAlike, Nil, foreign}, Unbox(Key(0).box(), LookAlike.box(), nil, "k0"))
}

func TestAFaultBeforeThePanicIsNotBlamedOnIt(t *testing.T) {
	h := History{Callers: kit.Callers{History: &kit.History{Slack: kit.Slack}}}
	h.Sources = []*Source{{Callback: &kit.Callback{Panicked: true}, End: time.Second}}
	faultAt := func(at time.Duration) *kit.Fault { return kit.Faultf("hit", "missed").During(at, at) }

	require.Nil(t, h.Recovers(nil))
	require.Nil(t, h.Recovers(faultAt(time.Minute), faultAt(time.Millisecond)))
	require.Equal(t, "panic", h.Recovers(nil, faultAt(time.Second)).Rule)
}

func TestTooManySourcesOfOneKeyAreAFlood(t *testing.T) {
	for n, flood := range map[int]bool{MostSources: false, MostSources + 1: true} {
		h := History{Callers: kit.Callers{History: &kit.History{}}}
		for id := range n {
			h.Callbacks = append(h.Callbacks, &kit.Callback{Lane: kit.Lane{ID: id}})
		}
		h.index(nil, slices.Repeat([]request{{0, 0}}, n), nil)
		require.Equal(t, flood, h.Flood != nil, "%d sources", n)
	}
}
