package pace

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/solutions/internal/callers"
)

// line replays a run as the slowest right limiter would see it. That limiter
// keeps a ticket for each caller who leaves unserved, and spends one on every
// turn that nobody takes. Waiters may go in any order, so the turn of one who
// left can come at any time until the line has emptied.
type line struct {
	Run
	now     time.Duration
	changes []change // still to come, in order
	turns   []turn

	waiting, running int
	leaving          int           // callers about to leave, within the tolerance
	tickets          []string      // by label
	ticketsSince     time.Duration // the earliest arrival among them

	// idle is the first turn to pass with a caller waiting and no ticket to spend.
	idle *idle
	// waitedOut is set when a start came exactly as an unused turn expired.
	waitedOut bool
}

type change struct {
	at                        time.Duration
	waiting, running, leaving int
	start                     *turn
	leaver                    *callers.Visit
}

// idle is a moment at which a waiter should have started.
type idle struct {
	at, drift time.Duration
	running   int
	after     *turn // the turn that had last stood in the way, if any
}

// replay runs the line up to a time. A call whose context had already ended
// takes nothing, and so gets a ticket only if everyCall is set.
func (r Run) replay(until time.Duration, everyCall bool) *line {
	l := &line{Run: r, now: min(0, until), changes: r.changes(everyCall)}
	for {
		for len(l.changes) > 0 && l.changes[0].at <= l.now {
			l.apply(l.changes[0])
			l.changes = l.changes[1:]
		}
		if l.now >= until {
			return l
		}
		next := until
		if len(l.changes) > 0 {
			next = min(next, l.changes[0].at)
		}
		l.pass(next)
	}
}

// changes has every wait end early by the tolerance, so that what is left of a delay is a fault.
func (r Run) changes(everyCall bool) []change {
	early := r.tolerance()
	changes := make([]change, 0, 3*len(r.Visits)+2*len(r.Works))
	for i, v := range r.Visits {
		end := max(v.Arrived.At, r.WaitEnd(v)-early)
		if end > v.Arrived.At {
			changes = append(changes, change{at: v.Arrived.At, waiting: 1}, change{at: end, waiting: -1})
		}
		if left := v.Returned.Happened() || v.Cancelled.Happened(); left && !v.Granted.Happened() && (everyCall || !v.PreCancelled()) {
			changes = append(changes, change{at: r.WaitEnd(v) - early, leaving: 1}, change{at: end, leaving: -1, leaver: &r.Visits[i]})
		}
	}
	for i, start := range r.starts {
		changes = append(changes, change{at: start.at - early, start: &r.starts[i]})
	}
	for _, w := range r.Works {
		changes = append(changes, change{at: w.Started.At - early, running: 1}, change{at: w.Ended.Or(r.End), running: -1})
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	return changes
}

func (l *line) apply(c change) {
	l.waiting += c.waiting
	l.running += c.running
	l.leaving += c.leaving
	if c.leaver != nil {
		if len(l.tickets) == 0 || c.leaver.Arrived.At < l.ticketsSince {
			l.ticketsSince = c.leaver.Arrived.At
		}
		l.tickets = append(l.tickets, c.leaver.Label)
	}
	if c.start != nil {
		if opens, after := l.opens(); after != nil && after.unused && (c.start.at-opens).Abs() <= 2*after.drift {
			l.waitedOut = true
		}
		l.take(*c.start)
	}
}

func (l *line) take(t turn) {
	if len(l.tickets) > 0 {
		t.since = min(t.since, l.ticketsSince)
	}
	l.turns = append(l.turns, t)
}

// opens is the latest that the window can have room, and the turn that holds it until then.
func (l *line) opens() (at time.Duration, after *turn) {
	n := len(l.turns)
	if n > 0 {
		at = l.turns[n-1].at // the slack of starts that follow one another adds up
	}
	if n < l.limits.Starts {
		return at, nil
	}
	after = &l.turns[n-l.limits.Starts]
	_, window := l.limits.Window(after.since, l.now)
	return max(at, after.at+window), after
}

// pass moves towards next, before which nobody comes, starts or goes.
func (l *line) pass(next time.Duration) {
	opens, after := l.opens()
	var drift time.Duration
	if after != nil && opens == l.now {
		drift = after.drift
	}
	switch {
	case opens > l.now:
		next = min(next, opens)
	case l.limits.Slots > 0 && l.running >= l.limits.Slots:
	case len(l.tickets) > 0:
		since := l.now
		if l.waiting > 0 {
			since = l.waiterAt(l.now).Arrived.At
		}
		l.take(turn{label: l.tickets[0], at: l.now + l.tolerance(), since: since, unused: true, drift: drift + l.tolerance()})
		l.tickets = l.tickets[1:]
		return
	case l.waiting > 0 && l.leaving == 0 && l.idle == nil:
		l.idle = &idle{at: l.now, drift: drift, running: l.running, after: after}
	}
	l.now = next
}

// waiterAt is whoever has waited longest at a time when somebody waits.
func (r Run) waiterAt(at time.Duration) callers.Visit {
	return r.Visits[slices.IndexFunc(r.Visits, func(v callers.Visit) bool { return r.WaitEnd(v)-r.tolerance() > at })]
}

// reach is the latest that v could start behind everyone present as it
// returned, the unused turns of those who had left included.
func (r Run) reach(v callers.Visit) time.Duration {
	now := v.Returned.At
	l := r.replay(now-r.tolerance()-1, false)
	_, window := r.limits.Window(0, now)
	ahead := len(l.tickets)
	var busyUntil, queuedWork time.Duration
	holders := l.running
	for _, other := range r.Visits {
		job := other.Caller.Takes + other.Caller.Cleanup
		switch {
		case other.Call == v.Call || other.PreCancelled() || r.Later(other.Arrived.At, now):
		case r.WaitEnd(other) >= now || !other.Granted.Happened() && other.Arrived.At > l.now:
			ahead, holders, queuedWork = ahead+1, holders+1, queuedWork+job
		case other.Work != nil && !r.Later(now, other.Work.Ended.Or(r.End)):
			busyUntil = max(busyUntil, other.Granted.At+job)
		}
	}
	turns := l.turns
	for range ahead + 1 {
		at := now
		if n := len(turns); n >= r.limits.Starts {
			at = max(at, turns[n-r.limits.Starts].at+window)
		}
		turns = append(turns, turn{at: at + r.tolerance()})
	}
	reach := turns[len(turns)-1].at
	if r.limits.Slots > 0 && holders >= r.limits.Slots {
		// Nobody can tell in which order slots and turns will come, so the waits are added.
		reach = max(reach, busyUntil+time.Duration(ahead)*(window+r.tolerance())) + queuedWork
	}
	return reach
}
