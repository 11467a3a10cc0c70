package sim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/timeline"
)

// maxSteps keeps the timeline of a large scenario small enough to send and show.
const maxSteps = 150

// event is one moment of a history, in words, with what it does to its lane.
type event struct {
	Moment
	lane, text       string
	running, waiting int
	result           string
}

func (h *History) events() []event {
	var all []event
	add := func(e event) {
		if e.Happened() {
			all = append(all, e)
		}
	}
	if c := h.Built; c != nil && c.Err != nil || c != nil && len(h.Calls) == 0 {
		add(event{Moment: c.Returned, lane: c.Label, text: c.Label + " returns " + c.Outcome(), waiting: -1})
	}
	for _, c := range h.Calls {
		add(event{Moment: c.Arrived, lane: c.Label, text: c.Label + " is called" + aside(c.Note), waiting: 1})
		add(event{Moment: c.Cancelled, lane: c.Label, text: "the context of " + c.Label + " is cancelled"})
		add(event{Moment: c.Returned, lane: c.Label, text: c.Label + " returns " + c.Outcome(), waiting: -1, result: verdict(c.Err, c.Panicked)})
	}
	for _, w := range h.Works {
		label := w.Script.Label
		ending := " ends"
		if w.Panicked {
			ending = " panics"
		} else if w.Err != nil {
			ending = fmt.Sprintf(" ends with the error %q", w.Err)
		}
		add(event{Moment: w.Started, lane: label, text: label + " starts" + aside(w.Script.Note), running: 1})
		add(event{Moment: w.SawCancel, lane: label, text: label + " sees its context end"})
		add(event{Moment: w.Ended, lane: label, text: label + ending, running: -1, result: verdict(w.Err, w.Panicked)})
	}
	for _, n := range h.notes {
		add(event{Moment: n.Moment, lane: n.Value.lane, text: n.Value.lane + " " + n.Value.text})
	}
	slices.SortFunc(all, func(a, b event) int { return cmp.Compare(a.Seq, b.Seq) })
	return all
}

// breakingPoint is the moment that a violation names, or else the likeliest: the last of its
// lanes' within its window, or their first after it, or the last return of all.
func (h *History) breakingPoint(v *Violation) (m Moment) {
	if v.Event.Happened() {
		return v.Event
	}
	for _, e := range h.events() {
		switch {
		case !v.placed() || len(v.Lanes) == 0:
			if e.waiting < 0 && (!v.placed() || !m.Happened() || !h.Later(e.At, v.To)) {
				m = e.Moment
			}
		case !slices.Contains(v.Lanes, e.lane):
		case !h.Later(e.At, v.To) || !m.Happened() || h.Later(v.From, m.At):
			m = e.Moment
		}
	}
	return m
}

func aside(note string) string {
	if note == "" {
		return ""
	}
	return " (" + note + ")"
}

func verdict(err error, panicked bool) string {
	switch {
	case panicked:
		return "panicked"
	case err != nil:
		return "failed"
	}
	return "ok"
}

// steps tells the run event by event. Only the given lanes are listed in each step's state.
func steps(h *History, lanes, backlog []string) []timeline.Step {
	running, waiting, results := map[string]int{}, map[string]int{}, map[string]string{}
	unstarted := map[string]bool{}
	for _, label := range backlog {
		unstarted[label] = true
	}
	events := h.events()
	var told []timeline.Step
	for _, e := range events[:min(len(events), maxSteps)] {
		running[e.lane] += e.running
		waiting[e.lane] += e.waiting
		if e.running > 0 {
			delete(unstarted, e.lane)
		}
		if e.result != "" {
			results[e.lane] = e.result
		}
		step := timeline.Step{At: e.At, Text: e.text}
		for _, lane := range lanes {
			// The call that owns a backlog waits for it, not in it.
			owner := len(backlog) > 0 && waiting[lane] > 0
			switch {
			case running[lane] > 0:
				step.Running = append(step.Running, lane)
			case unstarted[lane] || waiting[lane] > 0 && !owner:
				step.Waiting = append(step.Waiting, lane)
			}
			if result, ok := results[lane]; ok {
				step.Results = append(step.Results, lane+" "+result)
			}
		}
		told = append(told, step)
	}
	return told
}

func (h *History) lastEvent() (last time.Duration) {
	for _, c := range h.Calls {
		last = max(last, c.Arrived.At, c.Cancelled.At, c.Returned.At)
	}
	for _, w := range h.Works {
		last = max(last, w.Started.At, w.SawCancel.At, w.Ended.At)
	}
	for _, n := range h.notes {
		last = max(last, n.At+n.Value.lasts)
	}
	return last
}

// unfinished labels the calls that have not returned.
func (h *History) unfinished() []string {
	var labels []string
	if h.Built != nil && !h.Built.Returned.Happened() {
		labels = append(labels, h.Built.Label)
	}
	for _, c := range h.Calls {
		if !c.Returned.Happened() {
			labels = append(labels, c.Label)
		}
	}
	return labels
}

// summary gives the order in which callbacks, or failing those calls, finished.
func (h *History) summary() []string {
	var lanes, times []string
	running, peak := 0, 0
	for _, e := range h.events() {
		running += e.running
		peak = max(peak, running)
		if e.running < 0 || e.waiting < 0 && len(h.Works) == 0 {
			lanes, times = append(lanes, e.lane), append(times, timeline.Clock(e.At))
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
