package tokenbucket

import (
	"math"
	"slices"
	"sort"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

const never = time.Duration(math.MaxInt64 / 2)

// entry is one call with a valid count.
type entry struct {
	kit.Caller
	ask
	// chain is shared by calls that one goroutine makes in turn.
	chain int
	// end is when it returned, or its cancellation if it outstayed that.
	end time.Duration
	// booked is the bucket with its tokens taken, had nobody ahead of it left.
	booked bucket.Level
	// gap is set if it left the line with others, perhaps, behind it.
	gap bool
}

func (e entry) granted() bool { return e.Served.Happened() }

// request is the call as the rules of a bucket see it.
func (e entry) request() bucket.Request {
	return bucket.Request{
		Label: e.Label, Tokens: e.tokens, From: e.Arrived.At, To: e.end, Granted: e.granted(), Event: e.Returned,
	}
}

// queued reports whether it took a place in line, if only for an instant.
func (e entry) queued() bool { return !e.allow && !e.PreCancelled() }

// ledger is a run, and which parts of it the contract leaves open.
type ledger struct {
	kit.Callers // of the valid calls of Wait
	config      config
	entries     []entry // in order of arrival
	invalid     []entry
	// open are the spans in which a cancellation has suspended the rules of order and promptness.
	open []bucket.Span
	// rateEnds is when a second cancellation in such a span suspended the rate as well.
	rateEnds time.Duration
	// stall is the first time that the bucket was late outside those spans.
	stall *bucket.Stall
}

func readLedger(h *kit.History, s scenario) *ledger {
	l := &ledger{Callers: kit.Callers{History: h}, config: s.Config, rateEnds: never}
	l.LatestStart = l.latestStart
	chains := make([]int, len(s.Actors))
	for i, c := range s.Actors {
		if chains[i] = i; c.Follows && i > 0 {
			chains[i] = chains[i-1]
		}
	}
	for _, v := range kit.ServedByReturn(h, s.Actors).All {
		e := entry{Caller: v, ask: s.Actors[v.ID].Action, chain: chains[v.ID], end: v.Served.Or(l.WaitEnd(v))}
		if e.tokens < 1 || e.tokens > l.config.Capacity {
			l.invalid = append(l.invalid, e)
			continue
		}
		e.end = max(e.end, v.Arrived.At)
		if l.entries = append(l.entries, e); !e.allow {
			l.All = append(l.All, v)
		}
	}
	for i, e := range l.entries {
		l.entries[i].gap = l.left(e) &&
			slices.ContainsFunc(l.arrivalsDuring(e), func(other entry) bool { return l.mayBeBehind(other, e) })
	}
	l.book()
	l.findSecondCancellation()
	l.stall = l.config.Late(h, l.requests(false), l.open)
	return l
}

// left reports whether e was in line and went without its tokens.
func (l *ledger) left(e entry) bool {
	return e.queued() && !e.granted() && (e.Returned.Happened() || e.Cancelled.Happened())
}

// precedes reports whether a had returned before b arrived, however a tie is read.
func (l *ledger) precedes(a, b entry) bool {
	return a.chain == b.chain && a.ID < b.ID || l.Later(b.Arrived.At, a.Returned.Or(l.End))
}

// arrivalsDuring lists the calls that arrived while e was in line, ties included.
func (l *ledger) arrivalsDuring(e entry) []entry {
	first := sort.Search(len(l.entries), func(i int) bool { return !l.Later(e.Arrived.At, l.entries[i].Arrived.At) })
	end := sort.Search(len(l.entries), func(i int) bool { return l.Later(l.entries[i].Arrived.At, e.end) })
	return l.entries[first:end]
}

// mayBeBehind reports whether e can have been in line behind leaver as that one left.
func (l *ledger) mayBeBehind(e, leaver entry) bool {
	return e.queued() && e.chain != leaver.chain && !l.Later(leaver.Arrived.At, e.Arrived.At) &&
		!l.Later(e.Arrived.At, leaver.end) && !l.Later(leaver.end, e.end)
}

// book works out when each call is due from the slowest bucket that the brief allows: one that takes back
// a leaver's tokens only if nobody is behind it. A gap opens a span that lasts until that bucket is full.
func (l *ledger) book() {
	level, firstGap := l.config.Level(l.History), never
	closeSpan := func() {
		if firstGap != never {
			l.open, firstGap = append(l.open, bucket.Span{From: firstGap, To: level.Full}), never
		}
	}
	for rest := l.entries; len(rest) > 0; {
		at, together := rest[0].Arrived.At, 1
		for together < len(rest) && l.Tie(rest[together].Arrived.At, at) {
			together++
		}
		if l.Later(at, level.Full) {
			closeSpan()
		}
		// Each of those who arrive together may be the last of them.
		asLast := level
		for _, e := range rest[:together] {
			if e.queued() || e.granted() {
				asLast.Take(at, e.tokens)
			}
		}
		for i, e := range rest[:together] {
			rest[i].booked = asLast
			if e.gap {
				firstGap = min(firstGap, e.end)
			}
			if e.gap || e.granted() || e.queued() && !l.left(e) {
				level.Take(e.Served.Or(at), e.tokens)
			}
		}
		rest = rest[together:]
	}
	closeSpan()
}

func (l *ledger) findSecondCancellation() {
	for _, span := range l.open {
		var times []time.Duration
		for _, e := range l.entries {
			if l.left(e) && l.within(span, e.end) {
				times = append(times, e.end)
			}
		}
		if slices.Sort(times); len(times) > 1 {
			l.rateEnds = times[1]
			l.open = append(l.open, bucket.Span{From: l.rateEnds, To: never})
			return
		}
	}
}

func (l *ledger) within(span bucket.Span, at time.Duration) bool {
	return !l.Later(span.From, at) && !l.Later(at, span.To)
}

func (l *ledger) isOpen(at time.Duration) bool {
	return slices.ContainsFunc(l.open, func(span bucket.Span) bool { return l.within(span, at) })
}

// latestStart is when v would be served behind everyone who was present as it returned.
func (l *ledger) latestStart(v kit.Caller) time.Duration {
	if !l.Later(l.rateEnds, v.Returned.At) {
		return never
	}
	level := l.config.Level(l.History)
	for _, e := range l.entries {
		present := e.queued() && !l.Later(v.Returned.At, e.end)
		if !l.Later(e.Arrived.At, v.Returned.At) && (present || e.granted() || e.gap) {
			level.Take(min(e.Served.Or(e.Arrived.At), v.Returned.At), e.tokens)
		}
	}
	return level.Holds(0)
}

// requests lists the calls that waited or were granted. With forfeit, those of
// Wait that were not granted count as having taken their tokens.
func (l *ledger) requests(forfeit bool) []bucket.Request {
	var all []bucket.Request
	for _, e := range l.entries {
		if e.allow && !e.granted() {
			continue
		}
		r := e.request()
		r.Granted = r.Granted || forfeit
		if e.allow {
			r.From = r.To
		}
		all = append(all, r)
	}
	return all
}
