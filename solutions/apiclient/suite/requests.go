package apiclient

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/rules"
	"example.com/inflight/solutions/internal/words"
)

const contextHint = "Which context does each request carry, and when is that one cancelled?"

// checkRequests finds a request that no call should have made.
func (t *traffic) checkRequests() {
	if strays := t.server.strays.All(); len(strays) > 0 {
		v := &sim.Violation{
			Message: fmt.Sprintf("the request %q is not GET BaseURL+path for any path", strays[0].Value),
			Hint:    "The path is ready to use. Joining, cleaning or escaping it changes it.",
			Event:   strays[0].Moment,
		}
		if paths := t.scenario.pathsOf(0); len(paths) > 0 {
			v.Details = []string{"BaseURL " + t.scenario.baseURL(), "path    " + paths[0]}
		}
		t.blame(ruleGet, v)
	}
	for _, v := range t.visits {
		for _, f := range v.fetches {
			for i := 1; i < len(f.exchanges); i++ {
				if rule, violation := t.surplus(f.exchanges[i-1], f.exchanges[i], i); violation != nil {
					t.blame(rule, violation)
					break
				}
			}
		}
	}
}

// surplus judges the request that a path made after so many attempts.
func (t *traffic) surplus(before, again *exchange, attempts int) (rule, *sim.Violation) {
	f := again.fetch
	v := &sim.Violation{From: before.Started.At, To: again.Started.At, Lanes: []string{f.label}, Event: again.Started}
	overlaps := !before.Ended.Happened() || before.Ended.Seq > again.Started.Seq
	switch state := t.stateAfter(before, attempts); {
	case overlaps || state == succeeded || state == unanswered:
		v.Message = f.label + " was requested twice, with no 429 to call for it"
		if v.Hint = "Only a 429 is tried again."; !f.visit.plan.all {
			return ruleGet, v
		}
		v.Hint = "Finding the next path and claiming it must be one step."
		return ruleOnce, v
	case state == throttled:
		return "", nil
	case before.reply.throttles():
		v.Message = fmt.Sprintf("%s was requested %d times, with Attempts %d", f.label, len(f.exchanges), t.scenario.attempts)
		v.Hint = "Attempts counts the first request too."
		return ruleRetryAfter, v
	}
	v.Message = fmt.Sprintf("%s got %s, and was requested again", f.label, before.reply.what())
	v.Hint = "Only a 429 is tried again."
	return ruleOf(before.reply), v
}

// ruleOf is the rule that says what Get makes of a reply.
func ruleOf(r reply) rule {
	switch {
	case r.throttles():
		return ruleRetryAfter
	case r.status/100 == 2:
		return ruleGet
	}
	return ruleStatus
}

// checkStop holds when a cancellation or a failure ends the call's requests, and none follows it.
func (t *traffic) checkStop(v *visit) {
	t.blame(ruleCancel, rules.Derived(v.works))
	if v.stop == never {
		return
	}
	rule, cause := ruleCancel, "ctx was cancelled"
	if t.stoppedByFailure(v) {
		rule, cause = ruleFailFast, v.failure.label+" failed"
	}
	for _, e := range t.exchanges {
		if e.fetch.visit == v && (v.Cancel.Kind == sim.Before || t.Later(e.Started.At, v.stop)) {
			t.blame(rule, &sim.Violation{
				Message: fmt.Sprintf("%s at %s, yet %s was requested at %s", cause, timeline.Clock(v.stop), e.fetch.label, timeline.Clock(e.Started.At)),
				Hint:    contextHint,
				From:    v.stop, To: e.Started.At, Lanes: append(v.lanes(), e.fetch.label), Event: e.Started,
			})
			return
		}
	}
	if rule == ruleFailFast && v.plan.all {
		freed := func(slot *sim.Work) bool { return v.fetches[slot.Script.ID].state != failed }
		if late := rules.StartInHeldSlot(v.slots(), v.plan.limit, freed); late != nil {
			t.blame(rule, &sim.Violation{
				Message: fmt.Sprintf("%s at %s, yet %s was requested in the slot that this freed", cause, timeline.Clock(v.stop), late.Script.Label),
				Hint:    "A failure must be known before its slot is given to another path.",
				From:    v.stop, To: v.stop, Lanes: []string{late.Script.Label, v.failure.label}, Event: late.Started,
			})
		}
	}
	if violation := rules.SeeEnd(t.History, v.works, v.stop, cause); violation != nil {
		violation.Hint, violation.Lanes = contextHint, append(violation.Lanes, v.lanes()...)
		t.blame(rule, violation)
	}
}

// slots has a work for each path, from its first request to its last response.
// A path also holds a slot as it waits for its first token, but that cannot be seen.
func (v *visit) slots() []*sim.Work {
	var slots []*sim.Work
	for i, f := range v.fetches {
		if f.state != unsent {
			slots = append(slots, &sim.Work{Script: sim.Script{ID: i, Label: f.label}, Started: f.exchanges[0].Started, Ended: f.last().end()})
		}
	}
	slices.SortFunc(slots, func(a, b *sim.Work) int { return cmp.Compare(a.Started.Seq, b.Started.Seq) })
	return slots
}

func (t *traffic) limit() *sim.Violation {
	for _, v := range t.visits {
		if !v.plan.all {
			continue
		}
		if violation := rules.Limit(v.slots(), v.plan.limit); violation != nil {
			violation.Hint = "A path takes a slot before its first request, and keeps it until its Get returns, waits included."
			return violation
		}
	}
	return nil
}

func (t *traffic) outlived() *sim.Violation {
	for _, v := range t.visits {
		if violation := rules.Outlived(v.Call, v.works); violation != nil && v.plan.all {
			violation.Hint = "Cancelling asks a Get to stop. It does not wait until it has."
			return violation
		}
	}
	return nil
}

func (t *traffic) bodies() *sim.Violation {
	if t.faults[ruleOnce] != nil || t.outlived() != nil {
		return nil
	}
	for _, e := range t.exchanges {
		f := e.fetch
		limit, event := f.visit.Returned, f.visit.name()+" returned"
		if i := slices.Index(f.exchanges, e); i+1 < len(f.exchanges) && e.reply.throttles() {
			limit, event = f.exchanges[i+1].Started, "its next attempt was sent"
		} else if f.visit.plan.all && e.closed.Happened() {
			continue // when its Get returned cannot be seen
		}
		if e.responded() && (!e.closed.Happened() || e.closed.Seq > limit.Seq) {
			return &sim.Violation{
				Message: fmt.Sprintf("the body of the %d that %s got at %s was still open when %s", e.reply.status, f.label, timeline.Clock(e.Ended.At), event),
				Hint:    "Every response has a body to close, wanted or not. What closes this one, and when?",
				From:    e.Ended.At, To: limit.At, Lanes: []string{f.label, f.visit.Label}, Event: limit,
			}
		}
	}
	return nil
}

func (t *traffic) badArgs() *sim.Violation {
	if what := t.scenario.invalid(); what != "" {
		return rules.Rejected(t.History, t.Built, what)
	}
	for _, v := range t.visits {
		if v.plan.all && v.plan.limit < 1 && len(v.fetches) > 0 {
			return rules.Rejected(t.History, v.Call, fmt.Sprint("limit ", v.plan.limit))
		}
	}
	return nil
}

// isolated takes any fault as its own, in a scenario where each call would be trivial alone.
func (t *traffic) isolated() *sim.Violation {
	if t.scenario.quirk == sibling {
		return t.pacedBySibling()
	}
	if t.scenario.quirk != apart || len(t.visits) < 2 {
		return nil
	}
	v := sim.First(t.faults[ruleKeepsBusy], t.faults[ruleOrder], t.faults[ruleOnce], t.faults[ruleGet])
	if v == nil {
		return nil
	}
	shared := *v
	shared.Message = fmt.Sprintf("with %s of GetAll under way, %s", words.Count(len(t.visits), "call"), v.Message)
	shared.Hint = "Slots, results and errors belong to one call of GetAll. Which of them does the Client hold?"
	return &shared
}

// pacedBySibling finds a request that waited for the other client's next token.
func (t *traffic) pacedBySibling() *sim.Violation {
	v := t.faults[ruleRate]
	if v == nil || v.To < siblingBucket.Refill(1)/2 {
		return nil
	}
	shared := *v
	shared.Message = "with a slower client on the same HTTP, " + v.Message
	shared.Hint = "The http.Client belongs to the caller, who may share it. Does New change it, or keep anything outside the Client?"
	return &shared
}
