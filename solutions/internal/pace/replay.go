package pace

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// replay is a run as the slowest right limiter would see it. That limiter
// keeps a ticket for each caller who leaves unserved, and spends one on every
// turn that nobody takes. Waiters may go in any order, so the turn of one who
// left can come at any time until the line has emptied.
type replay struct {
	*Starts
	now     time.Duration
	changes []change // still to come, in order
	turns   []turn

	waiting, running int
	leaving          int // callers about to leave, within the tolerance
	tickets          []kit.Lane
	ticketsSince     time.Duration // the earliest arrival among them

	// missed is the first turn to pass with a caller waiting and no ticket to spend.
	missed *missedTurn
	// waitedOut is set when a start came exactly as an unused turn expired.
	waitedOut bool
}

type change struct {
	at                        time.Duration
	waiting, running, leaving int
	start                     *turn
	leaver                    *kit.Caller
}

// missedTurn is a moment at which a waiter should have started.
type missedTurn struct {
	at, drift time.Duration
	running   int
	after     *turn // the turn that had last stood in the way, if any
}

// replayUntil stops at a time. A call whose context had already ended
// takes nothing, and so gets a ticket only if everyCall is set.
func (r *Starts) replayUntil(until time.Duration, everyCall bool) *replay {
	l := &replay{Starts: r, now: min(0, until), changes: r.changes(everyCall)}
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
func (r *Starts) changes(everyCall bool) []change {
	early := r.tolerance()
	changes := make([]change, 0, 3*len(r.All)+2*len(r.Callbacks))
	for i, c := range r.All {
		end := max(c.Arrived.At, r.WaitEnd(c)-early)
		if end > c.Arrived.At {
			changes = append(changes, change{at: c.Arrived.At, waiting: 1}, change{at: end, waiting: -1})
		}
		left := !c.Served.Happened() && (c.Returned.Happened() || c.Cancelled.Happened())
		if left && (everyCall || !c.PreCancelled()) {
			changes = append(changes,
				change{at: r.WaitEnd(c) - early, leaving: 1}, change{at: end, leaving: -1, leaver: &r.All[i]})
		}
	}
	for i, start := range r.starts {
		changes = append(changes, change{at: start.At - early, start: &r.starts[i]})
	}
	for _, fn := range r.Callbacks {
		changes = append(changes,
			change{at: fn.Started.At - early, running: 1}, change{at: fn.Ended.Or(r.End), running: -1})
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.at, b.at) })
	return changes
}

func (l *replay) apply(c change) {
	l.waiting += c.waiting
	l.running += c.running
	l.leaving += c.leaving
	if c.leaver != nil {
		if len(l.tickets) == 0 || c.leaver.Arrived.At < l.ticketsSince {
			l.ticketsSince = c.leaver.Arrived.At
		}
		l.tickets = append(l.tickets, c.leaver.Lane)
	}
	if c.start != nil {
		if opens, after := l.opens(); after != nil && after.unused() && (c.start.At-opens).Abs() <= 2*after.drift {
			l.waitedOut = true
		}
		l.take(*c.start)
	}
}

func (l *replay) take(t turn) {
	if len(l.tickets) > 0 {
		t.since = min(t.since, l.ticketsSince)
	}
	l.turns = append(l.turns, t)
}

// opens is the latest that the window can have room, and the turn that holds it until then.
func (l *replay) opens() (at time.Duration, after *turn) {
	n := len(l.turns)
	if n > 0 {
		at = l.turns[n-1].At // the slack of starts that follow one another adds up
	}
	if n < l.limits.PerWindow {
		return at, nil
	}
	after = &l.turns[n-l.limits.PerWindow]
	_, window := l.limits.Window(after.since, l.now)
	return max(at, after.At+window), after
}

// pass moves towards next, before which nobody comes, starts or goes.
func (l *replay) pass(next time.Duration) {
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
		l.take(turn{l.tickets[0], kit.Moment{At: l.now + l.tolerance()}, since, drift + l.tolerance()})
		l.tickets = l.tickets[1:]
		return
	case l.waiting > 0 && l.leaving == 0 && l.missed == nil:
		l.missed = &missedTurn{at: l.now, drift: drift, running: l.running, after: after}
	}
	l.now = next
}

// waiterAt is whoever has waited longest at a time when somebody waits.
func (r *Starts) waiterAt(at time.Duration) kit.Caller {
	return r.All[slices.IndexFunc(r.All, func(c kit.Caller) bool { return r.WaitEnd(c)-r.tolerance() > at })]
}
