package draw

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/timeline"
)

// maxLanes leaves room on one screen for the rest of an explanation.
const maxLanes = 10

// canvas gathers lanes by label, in the order in which they are first drawn on.
type canvas struct {
	*Run
	end    time.Duration
	labels []string
	lanes  map[string]*timeline.Lane
}

func (c *canvas) lane(label, note string) *timeline.Lane {
	lane := c.lanes[label]
	if lane == nil {
		lane = &timeline.Lane{Label: label}
		c.lanes[label], c.labels = lane, append(c.labels, label)
	}
	if note != "" && !strings.Contains(lane.Note, note) && len(lane.Note) < 40 {
		lane.Note = strings.TrimPrefix(lane.Note+", "+note, ", ")
	}
	return lane
}

func span(lane *timeline.Lane, state timeline.State, from, to time.Duration) {
	window := timeline.Window{From: from, To: max(from, to)}
	lane.Spans = append(lane.Spans, timeline.Span{Window: window, State: state})
}

func mark(lane *timeline.Lane, kind timeline.MarkKind, m Moment) {
	if m.happened() {
		lane.Marks = append(lane.Marks, timeline.Mark{At: m.At, Kind: kind})
	}
}

// Timeline pictures the run. focus may be nil.
func (r *Run) Timeline(focus *Focus) timeline.Timeline {
	c := &canvas{Run: r, end: r.LastEvent, lanes: map[string]*timeline.Lane{}}
	if r.Hung || slices.ContainsFunc(r.Transfers, func(t Transfer) bool { return !t.Ended.happened() }) {
		c.end += c.end / 4 // to show that something is still waiting
	}
	c.drawBacklog()
	c.drawCalls()
	c.drawCallbacks()
	c.drawTransfers()
	c.drawNotes()

	picture := timeline.Timeline{End: c.end, Endless: r.Hung}
	var keep []string
	if focus != nil {
		keep = focus.Lanes
		picture.Fault = &timeline.Window{From: min(focus.From, c.end), To: min(max(focus.From, focus.To), c.end)}
	}
	most := maxLanes
	if len(r.Backlog) > 0 {
		keep = slices.Concat(keep, r.Unfinished)
		if len(r.Callbacks) == 0 && len(r.Backlog) > maxLanes {
			most = 3 // they all say the same
		}
	}
	shown := choose(c.labels, keep, most)
	for _, label := range shown {
		lane := *c.lanes[label]
		lane.Spans = lane.Spans[:min(len(lane.Spans), maxSteps)]
		lane.Marks = lane.Marks[:min(len(lane.Marks), maxSteps)]
		picture.Lanes = append(picture.Lanes, lane)
	}
	picture.Hidden = len(c.labels) - len(shown)
	picture.Steps = r.steps(shown, focus)
	return picture
}

func (c *canvas) drawBacklog() {
	end := c.end
	if len(c.Calls) > 0 {
		end = c.Calls[0].Returned.or(end)
	}
	starts := map[string]Moment{}
	for _, callback := range slices.Backward(c.Callbacks) {
		starts[callback.Label] = callback.Started
	}
	for _, label := range c.Backlog {
		start, note := starts[label], ""
		if !start.happened() {
			note = "never started"
		}
		lane := c.lane(label, note)
		if until := start.or(end); c.later(until, 0) {
			span(lane, timeline.Waiting, 0, until)
		}
	}
}

func (c *canvas) drawCalls() {
	byID := slices.SortedStableFunc(slices.Values(c.Calls), func(a, b Call) int { return cmp.Compare(a.ID, b.ID) })
	for _, call := range byID {
		lane, until := c.lane(call.Label, call.Note), call.Returned.or(c.end)
		if c.later(until, call.Arrived.At) || !call.Returned.happened() {
			span(lane, timeline.Waiting, call.Arrived.At, until)
		}
		// Whatever the scenario's text says of a context is on its lane too, even if it came too late to matter.
		mark(lane, timeline.Cancelled, call.Cancelled)
		if call.Expired {
			c.lane(call.Label, call.Plan)
		} else if call.Plan != "" && !call.Cancelled.happened() {
			c.lane(call.Label, "not reached: "+call.Plan)
		}
		switch {
		case !call.Returned.happened():
			c.lane(call.Label, "never returned")
		case call.Result == OK:
			mark(lane, timeline.Succeeded, call.Returned)
		case call.Result == Refused:
			mark(lane, timeline.Refused, call.Returned)
		case !call.Cancelled.happened() || c.later((call.Cancelled.At-until).Abs(), 0):
			mark(lane, timeline.Failed, call.Returned)
		}
	}
}

func (c *canvas) drawCallbacks() {
	for _, callback := range c.Callbacks {
		lane := c.lane(callback.Label, callback.Note)
		span(lane, timeline.Running, callback.Started.At, callback.Ended.or(c.end))
		if !callback.SharesLane {
			mark(lane, timeline.Cancelled, callback.SawCancel)
		}
		if callback.Result != OK && !callback.Interrupted {
			mark(lane, timeline.Failed, callback.Ended)
		}
	}
}

func (c *canvas) drawNotes() {
	for _, n := range c.Notes {
		if n.Lasts > 0 {
			span(c.lane(n.Label, ""), timeline.Running, n.At, n.At+n.Lasts)
		}
		if n.Mark != "" {
			mark(c.lane(n.Label, ""), n.Mark, n.Moment)
		}
	}
}

// choose picks the lanes to show: those in keep, then those nearest the first of them.
func choose(labels, keep []string, most int) []string {
	if len(labels) <= most {
		return labels
	}
	keep = keep[:min(len(keep), most)]
	anchor := max(0, slices.IndexFunc(labels, func(label string) bool { return slices.Contains(keep, label) }))
	distance := func(i int) int {
		if slices.Contains(keep, labels[i]) {
			return -1
		}
		return max(i-anchor, anchor-i)
	}
	places := make([]int, len(labels))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	var shown []string
	for _, i := range slices.Sorted(slices.Values(places[:most])) {
		shown = append(shown, labels[i])
	}
	return shown
}
