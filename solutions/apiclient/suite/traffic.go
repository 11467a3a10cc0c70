package apiclient

import (
	"encoding/json"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/cancels"
)

const never = time.Duration(math.MaxInt64 / 4)

// rule names one of those that share a check, which decides whose a fault is.
type rule string

const (
	ruleGet        rule = "get"
	ruleStatus     rule = "status"
	ruleRate       rule = "rate"
	ruleRetryAfter rule = "retry-after"
	ruleKeepsBusy  rule = "keeps-busy"
	ruleOrder      rule = "order"
	ruleEmpty      rule = "empty"
	ruleOnce       rule = "once"
	ruleFailFast   rule = "fail-fast"
	ruleCancel     rule = "cancel"
)

// traffic is a run, read call by call and path by path.
type traffic struct {
	*sim.History
	scenario  scenario
	server    *server
	status    func(error) int
	visits    []*visit
	exchanges []*exchange // in order of sending
	faults    map[rule]*sim.Violation
}

// visit is what became of one call.
type visit struct {
	*sim.Call
	plan    call
	fetches []*fetch
	works   []*sim.Work
	results []json.RawMessage
	// failure is the first of its paths to fail, or nil.
	failure *fetch
	// stop is when that one failed or the caller cancelled, whichever came first, or never.
	stop time.Duration
}

// fetch is what became of one path.
type fetch struct {
	label     string
	visit     *visit
	exchanges []*exchange
	state     state
}

type state int

const (
	unsent state = iota
	unanswered
	throttled // it is owed another attempt
	succeeded
	failed
)

// exchange is one request and its response.
type exchange struct {
	*sim.Work
	fetch  *fetch
	reply  reply
	stall  *sim.Work // the pause in its body, once that was reached
	closed sim.Moment
}

func completed(w *sim.Work) bool { return w != nil && w.Ended.Happened() && !w.Interrupted }

func (e *exchange) responded() bool { return completed(e.Work) && e.reply.err == nil }

func (e *exchange) end() sim.Moment {
	if e.stall != nil {
		return e.stall.Ended
	}
	return e.Ended
}

func (f *fetch) last() *exchange { return f.exchanges[len(f.exchanges)-1] }

// name is the call as a learner would write it.
func (v *visit) name() string {
	if v.plan.all {
		return v.Label
	}
	return "Get " + v.Label
}

// lanes are those of the call, and of its first path to fail.
func (v *visit) lanes() []string {
	if v.failure == nil {
		return []string{v.Label}
	}
	return []string{v.Label, v.failure.label}
}

func (v *visit) first(s state) *fetch {
	if i := slices.IndexFunc(v.fetches, func(f *fetch) bool { return f.state == s }); i >= 0 {
		return v.fetches[i]
	}
	return nil
}

func (v *visit) complete() bool {
	return !slices.ContainsFunc(v.fetches, func(f *fetch) bool { return f.state != succeeded })
}

func readTraffic(run trace, status func(error) int) *traffic {
	t := &traffic{History: run.History, scenario: run.Scenario, server: run.Seen.server, status: status, faults: map[rule]*sim.Violation{}}
	byID := make([]*visit, len(run.Scenario.calls))
	for _, c := range t.Calls {
		v := &visit{Call: c, plan: t.scenario.calls[c.ID], results: run.Seen.results[c.ID]}
		for _, label := range t.scenario.labelsOf(c.ID) {
			v.fetches = append(v.fetches, &fetch{label: label, visit: v})
		}
		byID[c.ID], t.visits = v, append(t.visits, v)
	}
	t.readExchanges(byID)
	for _, v := range t.visits {
		t.settle(v)
	}
	t.findFaults()
	return t
}

func (t *traffic) readExchanges(visits []*visit) {
	requests := t.server.requests.All()
	byID := make([]exchange, t.server.ids.Add(0))
	for _, entry := range requests {
		r := entry.Value
		byID[r.id] = exchange{fetch: visits[r.route.call].fetches[r.route.index], reply: r.reply}
	}
	for _, entry := range t.server.closed.All() {
		byID[entry.Value].closed = entry.Moment
	}
	for _, w := range t.Works {
		e := &byID[w.Script.ID]
		e.fetch.visit.works = append(e.fetch.visit.works, w)
		if e.Work != nil {
			e.stall = w
			continue
		}
		e.Work, t.exchanges = w, append(t.exchanges, e)
		// A path that is listed twice may be requested once or twice.
		if t.scenario.quirk != repeatedPath || len(e.fetch.exchanges) == 0 {
			e.fetch.exchanges = append(e.fetch.exchanges, e)
		}
	}
}

func (t *traffic) settle(v *visit) {
	v.stop = never
	for _, f := range v.fetches {
		if len(f.exchanges) == 0 {
			continue
		}
		f.state = t.stateAfter(f.last(), len(f.exchanges))
		if at := f.last().end().At; f.state == failed && at < v.stop {
			v.failure, v.stop = f, at
		}
	}
	if t.cancelled(v) {
		v.stop = min(v.stop, v.Cancelled.At)
	}
}

func (t *traffic) stateAfter(e *exchange, attempts int) state {
	switch {
	case !completed(e.Work) || e.reply.stalls > 0 && !completed(e.stall):
		return unanswered
	case e.reply.succeeds():
		return succeeded
	case e.reply.throttles() && attempts < t.scenario.attempts:
		return throttled
	}
	return failed
}

// cancelled reports whether v's context had ended before it returned.
func (t *traffic) cancelled(v *visit) bool { return cancels.During(t.History, v.Call) }

// stoppedByFailure reports whether a failure came before any cancellation.
func (t *traffic) stoppedByFailure(v *visit) bool {
	return v.failure != nil && t.Tie(v.failure.last().end().At, v.stop)
}

// retryAt is the earliest that a 429 allows the next attempt.
func (t *traffic) retryAt(e *exchange) time.Duration {
	return max(e.Ended.At, e.reply.retryAfter.until(t.Epoch.Add(e.Ended.At)).Sub(t.Epoch))
}

// blame keeps the first violation of each rule.
func (t *traffic) blame(r rule, v *sim.Violation) {
	if v != nil && t.faults[r] == nil {
		t.faults[r] = v
	}
}

// findFaults goes from what was sent, to what was returned, to when. A fault
// at one stage makes nonsense of the next, so it is all that is reported.
func (t *traffic) findFaults() {
	if t.checkRequests(); len(t.faults) > 0 {
		return
	}
	for _, v := range t.visits {
		t.checkStop(v)
		t.blame(t.checkResult(v))
	}
	if len(t.faults) > 0 {
		return
	}
	for _, v := range t.visits {
		t.blame(t.checkReturn(v))
	}
	if len(t.faults) == 0 {
		t.blame(t.checkStall())
	}
}
