// Package pace holds the rules and cases of the katas that limit how often
// callers start. Even spacing is the same as one start in a window.
package pace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// Limits is what a kata's arguments allow.
type Limits struct {
	PerWindow int // starts
	// Window bounds the window's length, going by the settings in force between two times.
	Window func(from, to time.Duration) (shortest, longest time.Duration)
	// Slots is how many callbacks may run at once, or 0 for any number.
	Slots int
}

// Fixed allows so many starts in a window whose length never changes.
func Fixed(starts int, window time.Duration) Limits {
	return Limits{PerWindow: starts, Window: func(_, _ time.Duration) (_, _ time.Duration) { return window, window }}
}

// Starts is a history, read against its limits.
type Starts struct {
	kit.Callers
	limits Limits
	starts []turn // in order
}

// turn is a start, or the place of one that a cancelled caller left unused.
type turn struct {
	kit.Lane
	kit.Moment
	// since is when the longest waiter of that moment arrived. The next turn may
	// have been booked under any setting in force from then on.
	since time.Duration
	drift time.Duration // the part of At that is only slack
}

// unused reports whether nobody started in it.
func (t turn) unused() bool { return !t.Happened() }

// Read pairs a run with its limits.
func Read(callers kit.Callers, limits Limits) *Starts {
	r := &Starts{Callers: callers, limits: limits}
	r.LatestStart = r.latestStart
	for _, c := range r.All {
		if c.Served.Happened() {
			r.starts = append(r.starts, turn{Lane: c.Lane, Moment: c.Served})
		}
	}
	slices.SortStableFunc(r.starts, func(a, b turn) int { return cmp.Or(cmp.Compare(a.At, b.At), a.Seq-b.Seq) })
	waiters := r.All
	for i, start := range r.starts {
		for len(waiters) > 1 && r.Later(start.At, waiters[0].Served.Or(r.WaitEnd(waiters[0]))) {
			waiters = waiters[1:]
		}
		r.starts[i].since = waiters[0].Arrived.At
	}
	return r
}

// tolerance is how far the time between two turns may be off: each ends a wait with its own slack.
func (r *Starts) tolerance() time.Duration { return r.Slack + kit.Slack }

// started is the kata's verb for a start, where auxiliary is "was" or "were".
func (r *Starts) started(auxiliary string) string {
	if len(r.Callbacks) > 0 {
		return "started"
	}
	return auxiliary + " admitted"
}

// Summary tells kata trace when each caller started.
func (r *Starts) Summary() []string {
	var starts []string
	for _, start := range r.starts {
		starts = append(starts, start.Label+" at "+kit.Clock(start.At))
	}
	return []string{"started " + strings.Join(starts, ", ")}
}
