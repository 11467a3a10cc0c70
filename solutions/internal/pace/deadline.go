package pace

import (
	"time"

	"example.com/inflight/grader/kit"
)

// latestStart is the latest that c could start behind everyone present as it
// returned, the unused turns of those who had left included.
func (r *Starts) latestStart(c kit.Caller) time.Duration {
	now := c.Returned.At
	l := r.replayUntil(now-r.tolerance()-1, false)
	_, window := r.limits.Window(0, now)
	ahead := len(l.tickets)
	var busyUntil, queuedWork time.Duration
	holders := l.running
	for _, other := range r.All {
		job := other.Script.Takes + other.Script.Cleanup
		switch {
		case other.Call == c.Call || other.PreCancelled() || r.Later(other.Arrived.At, now):
		case r.WaitEnd(other) >= now || !other.Served.Happened() && other.Arrived.At > l.now:
			ahead, holders, queuedWork = ahead+1, holders+1, queuedWork+job
		case other.Callback != nil && !r.Later(now, other.Callback.Ended.Or(r.End)):
			busyUntil = max(busyUntil, other.Served.At+job)
		}
	}
	turns := l.turns
	for range ahead + 1 {
		at := now
		if n := len(turns); n >= r.limits.PerWindow {
			at = max(at, turns[n-r.limits.PerWindow].At+window)
		}
		turns = append(turns, turn{Moment: kit.Moment{At: at + r.tolerance()}})
	}
	latest := turns[len(turns)-1].At
	if r.limits.Slots > 0 && holders >= r.limits.Slots {
		// Nobody can tell in which order slots and turns will come, so the waits are added.
		latest = max(latest, busyUntil+time.Duration(ahead)*(window+r.tolerance())) + queuedWork
	}
	return latest
}
