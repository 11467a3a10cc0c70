// Package pace holds the rules and scenarios of the katas that limit how often
// callers start. Even spacing is the case of one start in a window.
package pace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
)

// Limits is what a kata's arguments allow.
type Limits struct {
	// Starts is how many fit in one window.
	Starts int
	// Window bounds the window's length, going by the settings in force between two times.
	Window func(from, to time.Duration) (shortest, longest time.Duration)
	// Slots is how many callbacks may run at once, or 0 for any number.
	Slots int
}

// Fixed allows so many starts in a window whose length never changes.
func Fixed(starts int, window time.Duration) Limits {
	return Limits{Starts: starts, Window: func(_, _ time.Duration) (_, _ time.Duration) { return window, window }}
}

// Run is a history, read against its limits.
type Run struct {
	callers.Run
	limits Limits
	starts []turn // in order
}

// turn is a start, or the place of one that a cancelled caller left unused.
type turn struct {
	label string
	at    time.Duration
	event sim.Moment // of a start
	// since is when the longest waiter of that moment arrived. The next turn may
	// have been booked under any setting in force from then on.
	since  time.Duration
	unused bool
	drift  time.Duration // the part of at that is only slack
}

// Read pairs a run with its limits.
func Read(run callers.Run, limits Limits) Run {
	r := Run{Run: run, limits: limits}
	for _, v := range run.Visits {
		if v.Granted.Happened() {
			r.starts = append(r.starts, turn{label: v.Label, at: v.Granted.At, event: v.Granted})
		}
	}
	slices.SortStableFunc(r.starts, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.at, b.at), a.event.Seq-b.event.Seq)
	})
	waiters := run.Visits
	for i, start := range r.starts {
		for len(waiters) > 1 && r.Later(start.at, waiters[0].Granted.Or(r.WaitEnd(waiters[0]))) {
			waiters = waiters[1:]
		}
		r.starts[i].since = waiters[0].Arrived.At
	}
	r.Reach = r.reach
	return r
}

// tolerance is how far the time between two turns may be off: each ends a wait with its own slack.
func (r Run) tolerance() time.Duration { return r.Slack + sim.Slack }

// words are a kata's terms for a start.
type words struct{ one, many string }

func (r Run) words() words {
	if len(r.Works) > 0 {
		return words{"started", "started"}
	}
	return words{"was admitted", "were admitted"}
}

// Summary tells kata trace when each caller started.
func (r Run) Summary() []string {
	var starts []string
	for _, start := range r.starts {
		starts = append(starts, start.label+" at "+timeline.Clock(start.at))
	}
	return []string{"started " + strings.Join(starts, ", ")}
}
