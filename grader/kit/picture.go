package kit

import (
	"fmt"
	"time"

	"example.com/inflight/grader/internal/draw"
	"example.com/inflight/grader/timeline"
)

var markKinds = map[Mark]timeline.MarkKind{
	MarkSuccess: timeline.Succeeded, MarkFailure: timeline.Failed, MarkCancel: timeline.Cancelled,
}

// picture is the history as package draw takes it.
func (h *History) picture() *draw.Run {
	p := &draw.Run{
		Backlog: h.backlog, Unfinished: h.unfinished(), LastEvent: h.lastEvent(), Hung: h.Hung, Slack: h.Slack,
	}
	if h.built != nil {
		built := h.built.picture()
		p.Built = &built
	}
	for _, c := range h.Calls {
		p.Calls = append(p.Calls, c.picture())
	}
	for _, c := range h.Callbacks {
		p.Callbacks = append(p.Callbacks, c.picture())
	}
	for _, t := range h.Transfers() {
		p.Transfers = append(p.Transfers, t.picture())
	}
	for _, entry := range h.notes {
		n := entry.Value
		p.Notes = append(p.Notes, draw.Note{
			Moment: draw.Moment(entry.Moment), Label: n.label, Text: n.text, Mark: markKinds[n.mark], Lasts: n.lasts,
		})
	}
	return p
}

func (c *Call) picture() draw.Call {
	p := draw.Call{
		ID: c.ID, Label: c.Label, Note: c.Note, Outcome: c.Outcome(), Result: resultOf(c.Err, c.Panicked),
		Arrived: draw.Moment(c.Arrived), Cancelled: draw.Moment(c.Cancelled), Returned: draw.Moment(c.Returned),
		Expired: c.Cancel.Kind == ByDeadline && c.Cancelled.Happened() && c.Cancelled.At >= c.Cancel.At,
	}
	if c.Cancel.timed() {
		p.Plan = c.Cancel.String()
	}
	return p
}

func (c *Callback) picture() draw.Callback {
	p := draw.Callback{
		Label: c.Label, Note: c.Note, Result: resultOf(c.Err, c.Panicked), Interrupted: c.Interrupted,
		SharesLane: c.Call != nil && c.Call.Label == c.Label,
		Started:    draw.Moment(c.Started), SawCancel: draw.Moment(c.SawCancel), Ended: draw.Moment(c.Ended),
	}
	if c.Err != nil {
		p.Error = fmt.Sprint(c.Err)
	}
	return p
}

func resultOf(err error, panicked bool) draw.Result {
	switch {
	case panicked:
		return draw.Panicked
	case err == errRefused:
		return draw.Refused
	case err != nil:
		return draw.Failed
	}
	return draw.OK
}

// focus is the part of the picture that the fault is about, or nil if it does not say.
func (f *Fault) focus() *draw.Focus {
	if !f.placed() {
		return nil
	}
	return &draw.Focus{From: f.From, To: f.To, Lanes: f.Lanes, Event: draw.Moment(f.Event)}
}

func (h *History) lastEvent() (last time.Duration) {
	for _, c := range h.Calls {
		last = max(last, c.Arrived.At, c.Cancelled.At, c.Returned.At)
	}
	for _, c := range h.Callbacks {
		last = max(last, c.Started.At, c.SawCancel.At, c.Ended.At)
	}
	for _, t := range h.Transfers() {
		last = max(last, t.Began.At, t.Ended.At)
	}
	for _, n := range h.notes {
		last = max(last, n.At+n.Value.lasts)
	}
	return last
}

// unfinished labels the calls that have not returned.
func (h *History) unfinished() []string {
	var labels []string
	if h.built != nil && !h.built.Returned.Happened() {
		labels = append(labels, h.built.Label)
	}
	for _, c := range h.Calls {
		if !c.Returned.Happened() {
			labels = append(labels, c.Label)
		}
	}
	return labels
}
