package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/timeline"
)

// maxSteps keeps the timeline of a large scenario small enough to send and show.
const maxSteps = 150

// Event is one moment of a run, in words.
type Event struct {
	Moment
	Lane, Text string

	running, waiting int // what it adds to its lane
	blocked          int // as waiting, but at a channel and not in a call
	result           Result
}

// Events lists the run's events in order.
func (r *Run) Events() []Event {
	var all []Event
	add := func(m Moment, lane, text string, effect Event) {
		if effect.Moment, effect.Lane, effect.Text = m, lane, text; m.happened() {
			all = append(all, effect)
		}
	}
	if c := r.Built; c != nil && (c.Result != OK || len(r.Calls) == 0) {
		add(c.Returned, c.Label, c.Label+" returns "+c.Outcome, Event{waiting: -1})
	}
	for _, c := range r.Calls {
		add(c.Arrived, c.Label, c.Label+" is called"+aside(c.Note), Event{waiting: 1})
		add(c.Cancelled, c.Label, "the context of "+c.Label+" "+c.contextEnding(), Event{})
		add(c.Returned, c.Label, c.Label+" returns "+c.Outcome, Event{waiting: -1, result: c.Result})
	}
	for _, c := range r.Callbacks {
		add(c.Started, c.Label, c.Label+" starts"+aside(c.Note), Event{running: 1})
		add(c.SawCancel, c.Label, c.Label+" sees its context end", Event{})
		add(c.Ended, c.Label, c.Label+" "+c.ending(), Event{running: -1, result: c.Result})
	}
	for _, t := range r.Transfers {
		all = append(all, r.transferEvents(t)...)
	}
	for _, n := range r.Notes {
		add(n.Moment, n.Label, n.Label+" "+n.Text, Event{})
	}
	slices.SortFunc(all, func(a, b Event) int { return cmp.Compare(a.Seq, b.Seq) })
	return all
}

func (c Call) contextEnding() string {
	if c.Expired {
		return "reaches its deadline"
	}
	return "is cancelled"
}

func (c Callback) ending() string {
	switch c.Result {
	case Panicked:
		return "panics"
	case Failed:
		return fmt.Sprintf("ends with the error %q", c.Error)
	}
	return "ends"
}

func aside(note string) string {
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}

// LikeliestCause guesses the event behind a fault that names none: the last of its lanes' within
// its span, or their first after it. Without lanes it is the last return in time. focus may be nil.
func (r *Run) LikeliestCause(focus *Focus) (m Moment) {
	for _, e := range r.Events() {
		switch {
		case focus == nil || len(focus.Lanes) == 0:
			if e.waiting < 0 && (focus == nil || !m.happened() || !r.later(e.At, focus.To)) {
				m = e.Moment
			}
		case !slices.Contains(focus.Lanes, e.Lane):
		case !r.later(e.At, focus.To) || !m.happened() || r.later(focus.From, m.At):
			m = e.Moment
		}
	}
	return m
}

// culprit is the event that broke the rule, if the fault names one or lasts only an instant.
func (r *Run) culprit(focus *Focus) Moment {
	switch {
	case focus == nil:
	case focus.Event.happened():
		return focus.Event
	case !r.later(focus.To, focus.From):
		if m := r.LikeliestCause(focus); !r.later((m.At - focus.From).Abs(), 0) {
			return m
		}
	}
	return Moment{}
}

// steps tells the run event by event, or a long one around its fault. Only the given lanes are listed in each
// step's state. focus may be nil.
func (r *Run) steps(lanes []string, focus *Focus) []timeline.Step {
	running, waiting, results := map[string]int{}, map[string]int{}, map[string]Result{}
	unstarted := map[string]bool{}
	for _, label := range r.Backlog {
		unstarted[label] = true
	}
	events, culprit := r.Events(), r.culprit(focus)
	end := len(events) // a fault with no place of its own shows in how the run ends
	if focus != nil {
		reached := func(e Event) bool { return e.Moment == culprit || r.later(e.At, focus.From) }
		if atFault := slices.IndexFunc(events, reached); atFault >= 0 {
			end = min(end, max(maxSteps, atFault+maxSteps/3))
		}
	}
	var told []timeline.Step
	for i, e := range events[:end] {
		running[e.Lane] += e.running
		waiting[e.Lane] += e.waiting + e.blocked
		if e.running > 0 {
			delete(unstarted, e.Lane)
		}
		if e.result != "" {
			results[e.Lane] = e.result
		}
		if i < end-maxSteps {
			continue
		}
		step := timeline.Step{At: e.At, Text: e.Text, Broke: e.Moment == culprit}
		for _, lane := range lanes {
			switch {
			case running[lane] > 0:
				step.Running = append(step.Running, lane)
			// The call that owns a backlog waits for it, not in it.
			case unstarted[lane] || waiting[lane] > 0 && len(r.Backlog) == 0:
				step.Waiting = append(step.Waiting, lane)
			}
			if result, ok := results[lane]; ok {
				step.Results = append(step.Results, lane+" "+string(result))
			}
		}
		told = append(told, step)
	}
	return told
}

// Summary gives the order in which callbacks, or failing those calls, finished.
func (r *Run) Summary() []string {
	var lanes, times []string
	running, peak := 0, 0
	for _, e := range r.Events() {
		running += e.running
		peak = max(peak, running)
		if e.running < 0 || e.waiting < 0 && len(r.Callbacks) == 0 {
			lanes, times = append(lanes, e.Lane), append(times, timeline.Clock(e.At))
		}
	}
	if len(lanes) == 0 {
		return nil
	}
	lines := []string{"finished " + strings.Join(lanes, ", ") + " at " + strings.Join(times, ", ")}
	if peak > 0 {
		lines = append(lines, fmt.Sprintf("at most %d ran at once", peak))
	}
	return lines
}
