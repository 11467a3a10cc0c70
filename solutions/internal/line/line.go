// Package line is what the katas share in which callers line up for a fixed number of slots.
package line

import (
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// Read reads a run of such a kata, in which a call may fail early if the line would take it to its deadline.
func Read[A any](h *kit.History, s kit.Scenario[kit.Limit, A]) kit.Callers {
	r := kit.ServedByCallback(h, s.Actors)
	// At the worst, everyone present goes first, one at a time.
	r.LatestStart = func(c kit.Caller) time.Duration {
		now, present := c.Returned.At, 0
		turn := now
		for _, other := range r.All {
			if other.Call != c.Call && !h.Later(other.Arrived.At, now) && !h.Later(now, other.Returned.Or(h.End)) {
				present++
				turn += other.Script.Takes + other.Script.Cleanup - max(0, now-other.Served.Or(now))
			}
		}
		if present < int(s.Config) {
			return now
		}
		return turn
	}
	return r
}

// Faults adds to a kata's own faults those of every rule but the order of the line.
func Faults(r kit.Callers, limit kit.Limit, own ...*kit.Fault) []*kit.Fault {
	// A caller who fails to leave says more about cancel than the slot that it then wastes.
	return slices.Concat([]*kit.Fault{r.CheckCancel()}, r.CheckSlots(int(limit)), []*kit.Fault{r.CheckPanic()}, own)
}
