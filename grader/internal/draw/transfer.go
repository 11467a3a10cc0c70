package draw

import "example.com/inflight/grader/timeline"

// Transfer is a use of a channel by the suite. One that never ended is drawn as waiting to the end.
type Transfer struct {
	Label, Value  string
	Began, Ended  Moment
	Sends, Closed bool
}

func (r *Run) waited(t Transfer) bool { return !t.Ended.happened() || r.later(t.Ended.At, t.Began.At) }

// transferEvents leaves out the start of a receive that did not have to wait.
func (r *Run) transferEvents(t Transfer) (all []Event) {
	add := func(m Moment, text string, blocked int) {
		if m.happened() {
			all = append(all, Event{Moment: m, Lane: t.Label, Text: text, blocked: blocked})
		}
	}
	ending := t.Label + " receives " + t.Value
	if t.Closed {
		ending = t.Label + " finds the channel closed"
	}
	switch {
	case t.Sends && t.Closed:
		add(t.Began, t.Label+" closes", 0)
	case t.Sends:
		add(t.Began, t.Label+" offers "+t.Value, 1)
		add(t.Ended, t.Value+" has been taken", -1)
	case r.waited(t):
		add(t.Began, t.Label+" waits to receive", 1)
		add(t.Ended, ending, -1)
	default:
		add(t.Ended, ending, 0)
	}
	return all
}

func (c *canvas) drawTransfers() {
	for _, t := range c.Transfers {
		lane := c.lane(t.Label, "")
		if c.waited(t) {
			span(lane, timeline.Waiting, t.Began.At, t.Ended.or(c.end))
		}
		switch {
		case t.Closed && t.Sends:
			c.lane(t.Label, "closes at "+timeline.Clock(t.Ended.At))
		case t.Closed:
			c.lane(t.Label, "finds it closed at "+timeline.Clock(t.Ended.At))
		default:
			mark(lane, timeline.Succeeded, t.Ended)
		}
	}
}
