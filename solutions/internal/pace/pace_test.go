package pace

import (
	"context"
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/kit"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

const (
	tick    = time.Millisecond
	never   = -1
	lastEnd = 200
)

// visit is a caller's history, in ticks. It starts or leaves, but not both.
type visit struct{ arrives, starts, takes, leaves int }

type world struct {
	starts, window, slots int
	visits                []visit
}

func (w world) run(nudge func(i int) time.Duration) *Starts {
	h := &kit.History{Slack: kit.Slack, End: lastEnd * tick}
	all := make([]Caller, len(w.visits))
	moment := func(ticks int) kit.Moment { return kit.Moment{At: time.Duration(ticks) * tick, Seq: 1} }
	for i, v := range w.visits {
		all[i] = kit.At[struct{}](moment(v.arrives).At).Runs(moment(v.takes).At)
		call := &kit.Call{Lane: kit.Lane{ID: i, Label: kit.Label(i)}, Arrived: moment(v.arrives)}
		if v.starts == never {
			call.Cancel = kit.Cancel{Kind: kit.ByCancel, At: moment(v.leaves).At}
			call.Cancelled, call.Returned, call.Err = moment(v.leaves), moment(v.leaves), context.Canceled
		} else {
			fn := &kit.Callback{Lane: call.Lane, Call: call, Started: moment(v.starts)}
			fn.Ended = moment(v.starts + v.takes)
			if nudge != nil {
				fn.Started.At += nudge(i)
			}
			h.Callbacks, call.Returned = append(h.Callbacks, fn), fn.Ended
		}
		h.Calls = append(h.Calls, call)
	}
	limits := Fixed(w.starts, moment(w.window).At)
	limits.Slots = w.slots
	return Read(kit.ServedByCallback(h, all), limits)
}

func (w world) count(holds func(visit) bool) (n int) {
	for _, v := range w.visits {
		if v.starts != never && holds(v) {
			n++
		}
	}
	return n
}

func (w world) inWindow(now int) int {
	return w.count(func(v visit) bool { return v.starts <= now && now < v.starts+w.window })
}

func (w world) slotFree(now int) bool {
	return w.slots == 0 || w.count(func(v visit) bool { return v.starts <= now && now < v.starts+v.takes }) < w.slots
}

func drawWorld(t *rapid.T) world {
	w := world{starts: rapid.IntRange(1, 3).Draw(t, "starts"), window: rapid.IntRange(2, 6).Draw(t, "window")}
	if w.starts == 1 {
		w.slots = rapid.IntRange(0, 2).Draw(t, "slots")
	}
	arrivals := rapid.SliceOfN(rapid.IntRange(0, 15), 1, 8).Draw(t, "arrivals")
	for _, arrives := range slices.Sorted(slices.Values(arrivals)) {
		takes := rapid.IntRange(0, 8).Draw(t, "takes")
		w.visits = append(w.visits, visit{arrives: arrives, starts: never, takes: takes, leaves: lastEnd})
	}
	return w
}

// serve plays a right limiter tick by tick. It picks any waiter, and reuses or wastes each cancelled turn at will.
func (w world) serve(t *rapid.T) {
	var line, wasted []int
	for now := range lastEnd {
		for i, v := range w.visits {
			if v.arrives == now {
				line = append(line, i)
			}
		}
		line = slices.DeleteFunc(line, func(i int) bool {
			return w.visits[i].leaves == now && rapid.Bool().Draw(t, "reused")
		})
		wasted = slices.DeleteFunc(wasted, func(at int) bool { return at+w.window <= now })
		for len(line) > 0 && w.inWindow(now)+len(wasted) < w.starts && w.slotFree(now) {
			place := rapid.IntRange(0, len(line)-1).Draw(t, "place")
			if v := &w.visits[line[place]]; v.leaves <= now {
				wasted = append(wasted, now)
			} else {
				v.starts = now
			}
			line = slices.Delete(line, place, place+1)
		}
	}
}

func (w world) cancelSome(t *rapid.T) {
	for i, v := range w.visits {
		if rapid.Bool().Draw(t, "cancelled") {
			w.visits[i].leaves = v.arrives + rapid.IntRange(0, 8).Draw(t, "patience")
		}
	}
}

func TestEveryRightLimiterPasses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.cancelSome(t)
		w.serve(t)
		r := w.run(func(i int) time.Duration {
			if v := w.visits[i]; v.starts == v.arrives || v.takes == 0 {
				return 0
			}
			return rapid.SampledFrom([]time.Duration{-kit.Slack, 0, kit.Slack}).Draw(t, "rounding")
		})
		require.Nil(t, r.CheckWindow())
		require.Nil(t, r.firstDelay())
		require.Nil(t, r.CheckCancel())
	})
}

func TestBothBoundsMatchATickByTickCount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.serve(t)
		moved := &w.visits[rapid.IntRange(0, len(w.visits)-1).Draw(t, "moved")]
		moved.starts = max(moved.arrives, moved.starts+rapid.IntRange(-3, 3).Draw(t, "by"))

		crowded, firstIdle := false, never
		for now := range lastEnd {
			crowded = crowded || w.inWindow(now) > w.starts
			waiting := w.count(func(v visit) bool { return v.arrives <= now && now < v.starts })
			if firstIdle == never && waiting > 0 && w.inWindow(now) < w.starts && w.slotFree(now) {
				firstIdle = now
			}
		}
		r := w.run(nil)
		require.Equal(t, crowded, r.CheckWindow() != nil)
		if late := r.CheckDelay(); firstIdle == never {
			require.Nil(t, late)
		} else {
			require.NotNil(t, late)
			require.InDelta(t, time.Duration(firstIdle)*tick, late.From, float64(kit.Slack))
		}
	})
}

func TestACancelledCallerExcusesOneTurnOnly(t *testing.T) {
	first, leaver := visit{}, visit{arrives: 1, starts: never, leaves: 5}
	for name, test := range map[string]struct {
		others []visit
		late   bool
	}{
		"its turn is reused":         {[]visit{leaver, {arrives: 2, starts: 10}}, false},
		"its turn goes unused":       {[]visit{leaver, {arrives: 2, starts: 20}}, false},
		"its turn comes last":        {[]visit{leaver, {arrives: 2, starts: 10}, {arrives: 25, starts: 30}}, false},
		"it costs more than a turn":  {[]visit{leaver, {arrives: 2, starts: 21}}, true},
		"it costs two turns":         {[]visit{leaver, {arrives: 2, starts: 20}, {arrives: 3, starts: 40}}, true},
		"its turn had long passed":   {[]visit{leaver, {arrives: 50, starts: 60}}, true},
		"it was late before it left": {[]visit{{arrives: 1, starts: never, leaves: 15}}, true},
	} {
		w := world{starts: 1, window: 10, visits: append([]visit{first}, test.others...)}
		assert.Equal(t, test.late, w.run(nil).CheckDelay() != nil, name)
	}
}

// A limiter that books in order of arrival knows each turn at once, and may refuse a deadline before it.
func TestLatestStartIsTheTurnAtTheBackOfTheLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := drawWorld(t)
		w.slots = 0
		w.cancelSome(t)
		last := len(w.visits) - 1
		w.visits[last].leaves = w.visits[last].arrives
		var turns []int
		for i, v := range w.visits {
			turn := v.arrives
			if i >= w.starts {
				turn = max(turn, turns[i-w.starts]+w.window)
			}
			if turns = append(turns, turn); turn < v.leaves {
				w.visits[i].starts = turn
			}
		}
		r := w.run(nil)
		require.InDelta(t, time.Duration(turns[last])*tick, r.LatestStart(r.All[last]), float64(tick/10))
	})
}
