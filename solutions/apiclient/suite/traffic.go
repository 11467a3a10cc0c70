package apiclient

import (
	"encoding/json"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

const never = time.Duration(math.MaxInt64 / 4)

// traffic is a run, read call by call and path by path.
type traffic struct {
	*kit.History
	config    config
	status    func(error) int
	callers   []*caller   // in order of arrival
	exchanges []*exchange // in order of sending
}

// caller is what became of one call.
type caller struct {
	*kit.Call
	call
	fetches []*fetch // in the order of its paths
	sent    []*fetch // in order of their first requests
	// callbacks are its round trips and stalled bodies, whatever context they got.
	callbacks []*kit.Callback
	results   []json.RawMessage
	// stop is when its first path failed or its context ended, whichever came first, or never.
	stop time.Duration
	// failure is the path that failed at stop, or nil.
	failure *fetch
}

// fetch is what became of one path.
type fetch struct {
	kit.Lane
	caller    *caller
	exchanges []*exchange
	state     state
}

type state uint8

const (
	unsent state = iota
	unanswered
	throttled // it is owed another attempt
	succeeded
	failed
)

// exchange is one request and its response.
type exchange struct {
	*kit.Callback
	fetch  *fetch
	reply  *reply
	stall  *kit.Callback // the pause in its body, once that was reached
	closed kit.Moment
}

func completed(c *kit.Callback) bool { return c != nil && c.Ended.Happened() && !c.Interrupted }

func (e *exchange) responded() bool { return completed(e.Callback) && e.reply.err == nil }

func (f *fetch) last() *exchange { return f.exchanges[len(f.exchanges)-1] }

// end is when the last response ended, body and all.
func (f *fetch) end() kit.Moment {
	if stall := f.last().stall; stall != nil {
		return stall.Ended
	}
	return f.last().Ended
}

// name is the call as a learner would write it.
func (c *caller) name() string {
	if c.all {
		return c.Label
	}
	return "Get " + c.Label
}

// stoppedBy says why the call had to stop, with the rule that asks it to and the lanes that show why.
func (c *caller) stoppedBy() (rule, cause string, lanes []string) {
	if c.failure != nil {
		return "fail-fast", c.failure.Label + " failed", []string{c.Label, c.failure.Label}
	}
	return "cancel", "ctx was cancelled", []string{c.Label}
}

func (c *caller) first(s state) *fetch {
	if i := slices.IndexFunc(c.fetches, func(f *fetch) bool { return f.state == s }); i >= 0 {
		return c.fetches[i]
	}
	return nil
}

func (c *caller) complete() bool {
	return !slices.ContainsFunc(c.fetches, func(f *fetch) bool { return f.state != succeeded })
}

func readTraffic(h *kit.History, s scenario, status func(error) int) *traffic {
	t := &traffic{History: h, config: s.Config, status: status}
	byID := make([]*caller, len(s.Actors))
	for _, made := range h.Calls {
		c := &caller{Call: made, call: s.Actors[made.ID].Action, stop: never}
		for _, label := range pathLabels(s, c.ID) {
			c.fetches = append(c.fetches, &fetch{Lane: kit.Lane{Label: label}, caller: c})
		}
		byID[c.ID], t.callers = c, append(t.callers, c)
	}
	for _, r := range kit.Records[result](h) {
		byID[r.Value.call].results = r.Value.bodies
	}
	t.readExchanges(byID)
	for _, c := range t.callers {
		t.readOutcome(c)
	}
	return t
}

func (t *traffic) readExchanges(callers []*caller) {
	requests := kit.Records[request](t.History)
	byID := make([]exchange, len(requests))
	for _, entry := range requests {
		r := entry.Value
		byID[r.id] = exchange{fetch: callers[r.route.call].fetches[r.route.index], reply: r.reply}
	}
	for _, entry := range kit.Records[closedBody](t.History) {
		byID[entry.Value].closed = entry.Moment
	}
	for _, callback := range t.Callbacks {
		e := &byID[callback.ID]
		f, c := e.fetch, e.fetch.caller
		if c.callbacks = append(c.callbacks, callback); e.Callback != nil {
			e.stall = callback
			continue
		}
		e.Callback, t.exchanges = callback, append(t.exchanges, e)
		if len(f.exchanges) == 0 {
			c.sent = append(c.sent, f)
		} else if t.config.quirk == repeatedPath {
			continue // a path that is listed twice may be requested once or twice
		}
		f.exchanges = append(f.exchanges, e)
	}
}

func (t *traffic) readOutcome(c *caller) {
	for _, f := range c.sent {
		if f.state = t.stateAfter(f.last(), len(f.exchanges)); f.state == failed && f.end().At < c.stop {
			c.failure, c.stop = f, f.end().At
		}
	}
	if t.cancelled(c) {
		if t.Later(c.stop, c.Cancelled.At) {
			c.failure = nil
		}
		c.stop = min(c.stop, c.Cancelled.At)
	}
}

func (t *traffic) stateAfter(e *exchange, attempts int) state {
	switch {
	case !completed(e.Callback) || e.reply.stalls > 0 && !completed(e.stall):
		return unanswered
	case e.reply.succeeds():
		return succeeded
	case e.reply.throttles() && attempts < t.config.attempts:
		return throttled
	}
	return failed
}

// cancelled reports whether c's context had ended before it returned.
func (t *traffic) cancelled(c *caller) bool { return t.CancelledBefore(c.Call, c.Returned) }

// retryAt is the earliest that a 429 allows the next attempt.
func (t *traffic) retryAt(e *exchange) time.Duration {
	return max(e.Ended.At, e.reply.retryAfter.until(t.Epoch.Add(e.Ended.At)).Sub(t.Epoch))
}
