package apiclient

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
	bucket "example.com/inflight/solutions/internal/simbucket"
)

// demand is the span in which a request lacked nothing but a token. It counts as
// granted even if it was never sent, since a cancelled turn may go unused.
type demand struct {
	bucket.Request
	visit *visit
	// after is the 429 that it follows, or nil for a path's first request.
	after *exchange
	// sent is when the request went, if it did.
	sent sim.Moment
}

func token(label string, from, to time.Duration) bucket.Request {
	return bucket.Request{Label: label, Tokens: 1, From: min(from, to), To: to, Granted: true}
}

func (t *traffic) demands() []demand {
	var all []demand
	for _, v := range t.visits {
		if v.Cancel.Kind != sim.Before {
			all = append(append(all, t.firstDemands(v)...), t.retryDemands(v)...)
		}
	}
	return all
}

// firstDemands gives the kth slot to come free to the kth path to be requested.
func (t *traffic) firstDemands(v *visit) []demand {
	free := slices.Repeat([]time.Duration{v.Arrived.At}, min(max(1, v.plan.limit), len(v.fetches)))
	for _, f := range v.fetches {
		if f.state == succeeded {
			free = append(free, f.last().end().At)
		}
	}
	slices.Sort(free)
	var all []demand
	for k, slot := range v.slots() {
		from := slot.Started.At
		if k < len(free) {
			from = free[k]
		}
		request := token(slot.Script.Label, from, slot.Started.At)
		all = append(all, demand{Request: request, visit: v, sent: slot.Started})
	}
	end := min(v.stop, v.Returned.Or(t.End))
	for _, f := range v.fetches {
		if k := len(all); f.state == unsent && k < len(free) && !t.Later(free[k], end) {
			all = append(all, demand{Request: token(f.label, free[k], end), visit: v})
		}
	}
	return all
}

func (t *traffic) retryDemands(v *visit) []demand {
	var all []demand
	end := min(v.stop, v.Returned.Or(t.End))
	for _, f := range v.fetches {
		for i, e := range f.exchanges {
			if i+1 < len(f.exchanges) {
				sent := f.exchanges[i+1].Started
				all = append(all, demand{token(f.label, t.retryAt(e), sent.At), v, e, sent})
			} else if f.state == throttled && !t.Later(t.retryAt(e), end) {
				all = append(all, demand{Request: token(f.label, t.retryAt(e), end), visit: v, after: e})
			}
		}
	}
	return all
}

// pauses are the spans in which the whole client may hold back. The contract
// sets no end to a quota wait.
func (t *traffic) pauses() []timeline.Window {
	var all []timeline.Window
	for _, e := range t.exchanges {
		switch {
		case !e.responded():
		case e.reply.remaining == "0" || e.reply.retryAfter.orLonger:
			all = append(all, timeline.Window{From: e.Ended.At, To: never})
		case e.reply.throttles():
			all = append(all, timeline.Window{From: e.Ended.At, To: t.retryAt(e)})
		}
	}
	return all
}

// charges are the most tokens that a right client can have spent. A request
// that sat out a pause may have had a token already, and taken another.
func (t *traffic) charges(demands []demand, pauses []timeline.Window) []bucket.Request {
	all := make([]bucket.Request, 0, len(demands))
	for _, d := range demands {
		all = append(all, d.Request)
		for _, pause := range pauses {
			if t.Later(pause.To, pause.From) && t.Later(pause.To, d.From) && !t.Later(pause.To, d.To) {
				all = append(all, token(d.Label, pause.To, pause.To))
			}
		}
	}
	return all
}

// couldNotMeetDeadline reports whether v may fail early: behind everyone present, it would reach its deadline.
func (t *traffic) couldNotMeetDeadline(v *visit) bool {
	now := v.Returned.At
	if v.Cancel.Kind != sim.Deadline || t.Later(now, v.Cancel.At) || v.first(unsent) == nil && v.first(throttled) == nil {
		return false
	}
	pauses, resume := t.pauses(), now
	for _, pause := range pauses {
		if !t.Later(pause.From, now) {
			resume = max(resume, pause.To)
		}
	}
	level := t.scenario.Level(t.History)
	charges := t.charges(t.demands(), pauses)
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
	each := 1
	if t.Later(resume, now) {
		each = 2
	}
	for _, other := range t.visits {
		present := !t.Later(other.Arrived.At, now) && !t.Later(now, other.Returned.Or(t.End))
		for _, f := range other.fetches {
			if present && (f.state == unsent || f.state == throttled || t.Later(f.last().Started.At, now)) {
				level.Take(resume, each)
			}
		}
	}
	return !t.Later(v.Cancel.At, max(resume, level.Holds(0)))
}

// checkStall finds a request that was free to go and did not, and names the wait that ran over.
func (t *traffic) checkStall() (rule, *sim.Violation) {
	demands, pauses := t.demands(), t.pauses()
	charges := t.charges(demands, pauses)
	stall := t.scenario.Late(t.History, charges, pauses)
	if stall == nil {
		return "", nil
	}
	d := demands[slices.IndexFunc(demands, func(d demand) bool { return d.Request == stall.Waiter })]
	v := stall.Violation(t.History)
	v.Event = d.sent
	for _, dead := range t.visits {
		if dead.Cancel.Kind == sim.Before && t.scenario.Late(t.History, append(charges, token("", dead.Arrived.At, dead.Arrived.At)), pauses) == nil {
			v.Message = fmt.Sprintf("after %s was called with a cancelled context, %s", dead.name(), v.Message)
			v.Hint = "A call whose context has already ended must not take a token."
			v.Lanes = append(v.Lanes, dead.Label)
			return ruleCancel, v
		}
	}
	span := rules.Between(t.History, stall.From, stall.To)
	wokenByReply := slices.ContainsFunc(d.visit.works, func(w *sim.Work) bool { return t.Tie(w.Ended.At, stall.To) && t.Later(stall.To, w.Started.At) })
	wokenByRefill := t.Tie(stall.To-stall.From, t.scenario.Refill(1))
	switch {
	case t.Hung:
	case stall.Burst && wokenByRefill && !wokenByReply && d.From == d.visit.Arrived.At:
		// It had a slot from the start and waited for just one refill, so the bucket began too small.
	case d.after != nil && stall.Stocked:
		v.Message = fmt.Sprintf("%s got %s at %s and was free to go again at %s, but waited until %s", d.Label,
			d.after.reply.what(), timeline.Clock(d.after.Ended.At), timeline.Clock(stall.From), timeline.Clock(stall.To))
		v.Hint, v.Details = "The header alone sets the wait, with nothing added. Which forms can it take?", t.headerOf(d.after)
		return ruleRetryAfter, v
	case d.after == nil && d.visit.plan.all && (stall.Stocked || wokenByReply):
		v.Message = fmt.Sprintf("a slot and a token sat idle %s while %s waited (limit %d)", span, d.Label, d.visit.plan.limit)
		v.Hint = "What does the next path wait for? It should be any one running path, not a particular one, a batch or a timer."
		return ruleKeepsBusy, v
	}
	return ruleRate, v
}

func (t *traffic) headerOf(e *exchange) []string {
	if e.reply.retryAfter.layout == "" {
		return nil
	}
	now := t.Epoch.Add(e.Ended.At)
	return []string{"Retry-After: " + e.reply.retryAfter.header(now), "received at  " + now.UTC().Format("Mon, 02 Jan 2006 15:04:05.000 GMT")}
}

func (t *traffic) early() *sim.Violation {
	sent := make([]bucket.Request, len(t.exchanges))
	for i, e := range t.exchanges {
		sent[i] = token(e.fetch.label, e.Started.At, e.Started.At)
	}
	excess := t.scenario.Early(t.History, sent)
	if excess == nil {
		return nil
	}
	v := excess.Violation("request", "sent")
	for _, e := range t.exchanges {
		if e.Started.At == v.To {
			v.Event = e.Started
		}
	}
	v.Hint = "Does every request take a token, retries too? A token that is taken before some other wait is spent later than it was meant for."
	return v
}

func (t *traffic) retriesEarly() *sim.Violation {
	for _, e := range t.exchanges {
		f := e.fetch
		i := slices.Index(f.exchanges, e)
		if i < 1 || t.faults[ruleOnce] != nil {
			continue
		}
		if before := f.exchanges[i-1]; before.reply.throttles() && before.responded() && t.Later(t.retryAt(before), e.Started.At) {
			return &sim.Violation{
				Message: fmt.Sprintf("%s got %s at %s and had to wait until %s, but went again at %s", f.label, before.reply.what(),
					timeline.Clock(before.Ended.At), timeline.Clock(t.retryAt(before)), timeline.Clock(e.Started.At)),
				Hint: "The header holds seconds or a date, and may be missing, negative, unreadable or too large for a Duration.",
				From: e.Started.At, To: t.retryAt(before), Lanes: []string{f.label}, Details: t.headerOf(before),
				Event: e.Started,
			}
		}
	}
	return nil
}

func (t *traffic) quota() *sim.Violation {
	for _, spent := range t.exchanges {
		if !spent.responded() || spent.reply.remaining != "0" {
			continue
		}
		reset := spent.reply.reset(t.Epoch.Add(spent.Ended.At)).Sub(t.Epoch)
		for _, e := range t.exchanges {
			// Within the instant, only a request that had to wait for that response can know of it.
			inTurn := e.fetch == spent.fetch || e.fetch.visit == spent.fetch.visit && e.fetch.visit.plan.limit == 1
			if t.Later(reset, e.Started.At) && (t.Later(e.Started.At, spent.Ended.At) || inTurn && e.Started.Seq > spent.Ended.Seq) {
				return &sim.Violation{
					Message: fmt.Sprintf("at %s the reply to %s said that the quota was spent until %s, but %s was requested at %s",
						timeline.Clock(spent.Ended.At), spent.fetch.label, timeline.Clock(reset), e.fetch.label, timeline.Clock(e.Started.At)),
					Hint: "Any response can say so, and to every call, even one that already waits for a token. Can a later response shorten the pause?",
					From: spent.Ended.At, To: e.Started.At, Lanes: []string{spent.fetch.label, e.fetch.label},
					Event: e.Started,
				}
			}
		}
		if v := t.faults[ruleCancel]; v != nil {
			return v // a quota wait ends with its context, like any other
		}
	}
	return nil
}
