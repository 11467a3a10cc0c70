package apiclient

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

// tokenWait is the span in which a request lacked nothing but a token. It counts as
// granted even if it was never sent, since a cancelled turn may go unused.
type tokenWait struct {
	bucket.Request
	fetch *fetch
	// after is the 429 that it follows, or nil for a path's first request.
	after *exchange
}

// token is a request for one, which was sent at that moment or else given up at end.
func token(label string, from time.Duration, sent kit.Moment, end time.Duration) bucket.Request {
	to := sent.Or(end)
	return bucket.Request{Label: label, Tokens: 1, From: min(from, to), To: to, Granted: true, Event: sent}
}

func takenAt(label string, at time.Duration) bucket.Request {
	return token(label, at, kit.Moment{}, at)
}

func (t *traffic) tokenWaits() (all []tokenWait) {
	for _, c := range t.callers {
		if c.Cancel.Kind == kit.BeforeCall {
			continue
		}
		end := min(c.stop, c.Returned.Or(t.End))
		// The kth slot to come free goes to the kth path to be requested.
		free := c.freeSlots()
		for k, f := range c.sent {
			from := never
			if k < len(free) {
				from = free[k]
			}
			all = append(all, tokenWait{token(f.Label, from, f.exchanges[0].Started, end), f, nil})
		}
		free = free[min(len(c.sent), len(free)):]
		for _, f := range c.fetches {
			if f.state == unsent && len(free) > 0 && !t.Later(free[0], end) {
				all, free = append(all, tokenWait{token(f.Label, free[0], kit.Moment{}, end), f, nil}), free[1:]
			}
			for i, e := range f.exchanges {
				if i+1 < len(f.exchanges) {
					all = append(all, tokenWait{token(f.Label, t.retryAt(e), f.exchanges[i+1].Started, end), f, e})
				} else if f.state == throttled && !t.Later(t.retryAt(e), end) {
					all = append(all, tokenWait{token(f.Label, t.retryAt(e), kit.Moment{}, end), f, e})
				}
			}
		}
	}
	return all
}

// freeSlots lists the times at which the call had a slot for another path, in order.
func (c *caller) freeSlots() []time.Duration {
	free := slices.Repeat([]time.Duration{c.Arrived.At}, min(max(1, c.Limit), len(c.fetches)))
	for _, f := range c.sent {
		if f.state == succeeded {
			free = append(free, f.end().At)
		}
	}
	slices.Sort(free)
	return free
}

func (e *exchange) spendsQuota() bool { return e.responded() && e.reply.remaining == "0" }

// pauses are the spans in which the whole client may hold back. The brief sets no end to a quota wait.
func (t *traffic) pauses() (all []bucket.Span) {
	for _, e := range t.exchanges {
		switch {
		case !e.responded():
		case e.spendsQuota() || e.reply.retryAfter.orLonger:
			all = append(all, bucket.Span{From: e.Ended.At, To: never})
		case e.reply.throttles():
			all = append(all, bucket.Span{From: e.Ended.At, To: t.retryAt(e)})
		}
	}
	return all
}

// charges are the most tokens that a right client can have spent. A request
// that sat out a pause may have had a token already, and taken another.
func (t *traffic) charges(waits []tokenWait, pauses []bucket.Span) []bucket.Request {
	all := make([]bucket.Request, 0, len(waits))
	for _, w := range waits {
		all = append(all, w.Request)
		for _, pause := range pauses {
			if t.Later(pause.To, pause.From) && t.Later(pause.To, w.From) && !t.Later(pause.To, w.To) {
				all = append(all, takenAt(w.Label, pause.To))
			}
		}
	}
	return all
}

// couldNotMeetDeadline reports whether c may fail early: behind everyone present, it would reach its deadline.
func (t *traffic) couldNotMeetDeadline(c *caller) bool {
	now, unfinished := c.Returned.At, cmp.Or(c.first(unsent), c.first(throttled))
	if c.Cancel.Kind != kit.ByDeadline || t.Later(now, c.Cancel.At) || unfinished == nil {
		return false
	}
	pauses, resume := t.pauses(), now
	for _, pause := range pauses {
		if !t.Later(pause.From, now) {
			resume = max(resume, pause.To)
		}
	}
	level, charges := t.config.Level(t.History), t.charges(t.tokenWaits(), pauses)
	slices.SortFunc(charges, func(a, b bucket.Request) int { return cmp.Compare(a.To, b.To) })
	for _, charge := range charges {
		if t.Later(now, charge.To) {
			level.Take(charge.To, 1)
		}
	}
	for _, e := range t.exchanges {
		if t.Tie(e.Started.At, now) {
			level.Take(now, 1)
		}
	}
	// Each path that still has a request to make may be ahead of it, and take a second token after a pause.
	tokens := 1
	if t.Later(resume, now) {
		tokens = 2
	}
	for _, other := range t.callers {
		present := !t.Later(other.Arrived.At, now) && !t.Later(now, other.Returned.Or(t.End))
		for _, f := range other.fetches {
			if present && (f.state == unsent || f.state == throttled || t.Later(f.last().Started.At, now)) {
				level.Take(resume, tokens)
			}
		}
	}
	return !t.Later(c.Cancel.At, max(resume, level.Holds(0)))
}

// lateRequest finds a request that was free to go and did not, and names the wait that ran over.
func (t *traffic) lateRequest() *kit.Fault {
	waits, pauses := t.tokenWaits(), t.pauses()
	charges := t.charges(waits, pauses)
	stall := t.config.Late(t.History, charges, pauses)
	if stall == nil {
		return nil
	}
	w := waits[slices.IndexFunc(waits, func(w tokenWait) bool { return w.Request == stall.Waiter })]
	c, f := w.fetch.caller, stall.Fault(t.History).As("rate")
	f.Event = w.Event
	for _, dead := range t.callers {
		if dead.Cancel.Kind == kit.BeforeCall &&
			t.config.Late(t.History, append(charges, takenAt("", dead.Arrived.At)), pauses) == nil {
			f.Message = fmt.Sprintf("after %s was called with a cancelled context, %s", dead.name(), f.Message)
			return f.As("cancel").On(dead.Label).
				WithHint("A call whose context has already ended must not take a token.")
		}
	}
	wokenByReply := slices.ContainsFunc(c.callbacks, func(other *kit.Callback) bool {
		return t.Tie(other.Ended.At, stall.To) && t.Later(stall.To, other.Started.At)
	})
	wokenByRefill := t.Tie(stall.To-stall.From, t.config.Refill(1))
	switch {
	case t.Hung:
	case stall.Burst && wokenByRefill && !wokenByReply && w.From == c.Arrived.At:
		// It had a slot from the start and waited for just one refill, so the bucket began too small.
	case w.after != nil && stall.Stocked:
		f.Message = fmt.Sprintf("%s got %s at %s and was free to go again at %s, but waited until %s", w.Label,
			w.after.reply.summary(), kit.Clock(w.after.Ended.At), kit.Clock(stall.From), kit.Clock(stall.To))
		f.Details = t.dateHeader(w.after)
		f.As("retry-after").WithHint("The header alone sets the wait, with nothing added. Which forms can it take?")
	case w.after == nil && c.all && (stall.Stocked || wokenByReply):
		f.Message = fmt.Sprintf("a slot and a token sat idle %s while %s waited (limit %d)",
			t.Between(stall.From, stall.To), w.Label, c.Limit)
		f.As("keeps-busy").WithHint("What does the next path wait for? " +
			"It should be any one running path, not a particular one, a batch or a timer.")
	}
	return f
}

// dateHeader shows a Retry-After that holds a date, which the reply's summary leaves out.
func (t *traffic) dateHeader(e *exchange) []string {
	if e.reply.retryAfter.layout == "" {
		return nil
	}
	now := t.Epoch.Add(e.Ended.At)
	return []string{
		"Retry-After: " + e.reply.retryAfter.header(now),
		"received at  " + now.UTC().Format("Mon, 02 Jan 2006 15:04:05.000 GMT"),
	}
}

func (t *traffic) overRate() *kit.Fault {
	if len(t.exchanges) <= t.config.Capacity {
		return nil
	}
	sent := make([]bucket.Request, len(t.exchanges))
	for i, e := range t.exchanges {
		sent[i] = token(e.Label, never, e.Started, never)
	}
	return t.config.Early(t.History, sent).Fault("request", "sent").WithHint("Does every request take a token, " +
		"retries too? A token that is taken before some other wait is spent later than it was meant for.")
}

func (t *traffic) earlyRetry() *kit.Fault {
	for _, e := range t.exchanges {
		i := slices.Index(e.fetch.exchanges, e)
		if i < 1 {
			continue
		}
		before := e.fetch.exchanges[i-1]
		if due := t.retryAt(before); before.reply.throttles() && before.responded() && t.Later(due, e.Started.At) {
			f := kit.Faultf("retry-after", "%v got %s at %v and had to wait until %v, but went again at %v",
				e, before.reply.summary(), before.Ended, due, e.Started)
			f.Details = t.dateHeader(before)
			return f.At(e.Started).During(e.Started.At, due).WithHint("The header holds seconds or a date, " +
				"and may be missing, negative, unreadable or too large for a Duration.")
		}
	}
	return nil
}

func (t *traffic) overQuota() *kit.Fault {
	for _, spent := range t.exchanges {
		if !spent.spendsQuota() {
			continue
		}
		c, reset := spent.fetch.caller, spent.reply.reset(t.Epoch.Add(spent.Ended.At)).Sub(t.Epoch)
		for _, e := range t.exchanges {
			// Within the instant, only a request that had to wait for that response can know of it.
			inTurn := e.fetch == spent.fetch || e.fetch.caller == c && c.Limit == 1
			known := t.Later(e.Started.At, spent.Ended.At) || inTurn && e.Started.Seq > spent.Ended.Seq
			if known && t.Later(reset, e.Started.At) {
				return kit.Faultf("quota", "at %v the reply to %v said that the quota was spent until %v, "+
					"but %v was requested at %v", spent.Ended, spent, reset, e, e.Started).
					At(e.Started).During(spent.Ended.At, e.Started.At).
					WithHint("Any response can say so, and to every call, even one that already waits for a token. " +
						"Can a later response shorten the pause?")
			}
		}
	}
	return nil
}
