package apiclient

import (
	"slices"

	"example.com/inflight/grader/kit"
)

// strayRequest finds a request for something that no call asked for.
func (t *traffic) strayRequest() *kit.Fault {
	strays := kit.Records[strayRequest](t.History)
	if len(strays) == 0 {
		return nil
	}
	f := kit.Faultf("get", "the request %q is not GET BaseURL+path for any path", strays[0].Value)
	f.Event, f.Details = strays[0].Moment, []string{"BaseURL " + t.config.baseURL()}
	if c := t.callers[0]; len(c.fetches) > 0 {
		f.Details = append(f.Details, "path    "+t.config.paths(c.ID, []string{c.fetches[0].Label})[0])
	}
	return f.WithHint("The path is ready to use. Joining, cleaning or escaping it changes it.")
}

// surplusRequest finds a path that was requested again, when it was owed no attempt.
func (t *traffic) surplusRequest(c *caller) *kit.Fault {
	for _, path := range c.sent {
		for i, again := range path.exchanges[1:] {
			before, hint := path.exchanges[i], "Only a 429 is tried again."
			overlaps := !before.Ended.Happened() || before.Ended.Seq > again.Started.Seq
			var f *kit.Fault
			switch state := t.stateAfter(before, i+1); {
			case overlaps || state == succeeded || state == unanswered:
				if f = kit.Faultf("get", "%v was requested twice, with no 429 to call for it", path); c.all {
					f.Rule, hint = "once", "Finding the next path and claiming it must be one step."
				}
			case state == throttled:
				continue
			case before.reply.throttles():
				f = kit.Faultf("retry-after", "%v was requested %d times, with Attempts %d",
					path, len(path.exchanges), t.config.attempts)
				hint = "Attempts counts the first request too."
			default:
				f = kit.Faultf(before.reply.rule(), "%v got %s, and was requested again", path, before.reply.summary())
			}
			return f.WithHint(hint).At(again.Started).During(before.Started.At, again.Started.At)
		}
	}
	return nil
}

func (t *traffic) notDerived(c *caller) *kit.Fault { return t.CheckDerived(c.callbacks) }

// missedStop finds a request that outlasted a cancellation or a failure, or followed one.
func (t *traffic) missedStop(c *caller) *kit.Fault {
	const hint = "Which context does each request carry, and when is that one cancelled?"
	if c.stop == never {
		return nil
	}
	rule, cause, lanes := c.stoppedBy()
	for _, e := range t.exchanges {
		if e.fetch.caller == c && (c.Cancel.Kind == kit.BeforeCall || t.Later(e.Started.At, c.stop)) {
			return kit.Faultf(rule, "%s at %v, yet %v was requested at %v", cause, c.stop, e, e.Started).
				WithHint(hint).At(e.Started).During(c.stop, e.Started.At).On(lanes...)
		}
	}
	// With the limit broken, slots mean nothing.
	if c.failure != nil && t.checkSlots(c, false) == nil {
		if over := t.checkSlots(c, true); over != nil {
			late := over.Lanes[0]
			return kit.Faultf(rule, "%s at %v, yet %s was requested in the slot that this freed", cause, c.stop, late).
				WithHint("A failure must be known before its slot is given to another path.").
				At(over.Event).During(c.stop, c.stop).On(late, c.failure.Label)
		}
	}
	return t.CheckCancelSeen(c.callbacks, c.stop, cause).As(rule).WithHint(hint).On(lanes...)
}

// checkSlots has each path hold a slot from its first request to its last response, or with failuresKeep
// for ever if it failed. A path also holds a slot as it waits for its first token, but that cannot be seen.
func (t *traffic) checkSlots(c *caller, failuresKeep bool) *kit.Fault {
	if !c.all || len(c.sent) <= c.Limit {
		return nil
	}
	slots := make([]*kit.Callback, len(c.sent))
	for i, f := range c.sent {
		slots[i] = &kit.Callback{Lane: f.Lane, Started: f.exchanges[0].Started}
		if f.state != failed || !failuresKeep {
			slots[i].Ended = f.end()
		}
	}
	return t.CheckLimit(slots, c.Limit)
}

func (t *traffic) overLimit() *kit.Fault {
	for _, c := range t.callers {
		if f := t.checkSlots(c, false); f != nil {
			return f.WithHint("A path takes a slot before its first request, " +
				"and keeps it until its Get returns, waits included.")
		}
	}
	return nil
}

func (t *traffic) outlived() *kit.Fault {
	for _, c := range t.callers {
		if f := t.CheckWaitedFor(c.Call, c.callbacks); f != nil && c.all {
			return f.WithHint("Cancelling asks a Get to stop. It does not wait until it has.")
		}
	}
	return nil
}

func (t *traffic) bodyLeftOpen() *kit.Fault {
	for _, e := range t.exchanges {
		f, c := e.fetch, e.fetch.caller
		due, event := c.Returned, c.name()+" returned"
		if i := slices.Index(f.exchanges, e); i+1 < len(f.exchanges) && e.reply.throttles() {
			due, event = f.exchanges[i+1].Started, "its next attempt was sent"
		} else if c.all && e.closed.Happened() {
			continue // when its Get returned cannot be seen
		}
		if e.responded() && (!e.closed.Happened() || e.closed.Seq > due.Seq) {
			return kit.Faultf("bodies", "the body of the %d that %v got at %v was still open when %s",
				e.reply.status, f, e.Ended, event).At(due).During(e.Ended.At, due.At).On(c.Label).
				WithHint("Every response has a body to close, wanted or not. What closes this one, and when?")
		}
	}
	return nil
}
