// Package simpler lists plainer forms of a scenario's parts, for Scenario.Smaller.
// An oddity that is left in a report suggests that it matters.
package simpler

import (
	"slices"
	"time"

	"example.com/inflight/grader/sim"
)

var round = []time.Duration{
	time.Millisecond, 10 * time.Millisecond, 100 * time.Millisecond, time.Second,
	time.Minute, time.Hour, 24 * time.Hour,
}

// Durations lists round durations to try in place of d, shortest first. Whole milliseconds up to a
// second are plain already. Each is plain or else shorter than d, so shrinking comes to an end.
func Durations(d time.Duration) []time.Duration {
	if d <= 0 || d <= time.Second && d%time.Millisecond == 0 {
		return nil
	}
	var all []time.Duration
	for _, unit := range round {
		if unit < d || unit <= 10*time.Millisecond {
			all = append(all, unit)
		}
	}
	if whole := d.Truncate(all[len(all)-1]); whole > 0 && whole < d && !slices.Contains(all, whole) {
		all = append(all, whole)
	}
	return all
}

// Cancels lists plainer ways to end the context of a call that arrives then. Never is not among them.
func Cancels(c sim.Cancel, arrival time.Duration) []sim.Cancel {
	var all []sim.Cancel
	if c.Kind == sim.WithCause || c.Kind == sim.AheadOfDeadline {
		all = append(all, sim.Cancel{Kind: sim.Plain, At: c.At})
	}
	for _, after := range Durations(c.At - arrival) {
		all = append(all, sim.Cancel{Kind: c.Kind, At: arrival + after})
	}
	return all
}
