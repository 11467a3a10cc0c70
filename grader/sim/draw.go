package sim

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
	lane.Spans = append(lane.Spans, timeline.Span{Window: timeline.Window{From: from, To: max(from, to)}, State: state})
}

func mark(lane *timeline.Lane, kind timeline.MarkKind, m Moment) {
	if m.Happened() {
		lane.Marks = append(lane.Marks, timeline.Mark{At: m.At, Kind: kind})
	}
}

// draw pictures a history. v may be nil.
func draw(h *History, backlog []string, v *Violation) timeline.Timeline {
	end := h.lastEvent()
	if h.Hung {
		end += end / 4 // to show that something is still waiting
	}
	c := &canvas{lanes: map[string]*timeline.Lane{}}
	c.drawBacklog(h, backlog, end)
	c.drawCalls(h, end)
	c.drawWorks(h, end)
	c.drawNotes(h)

	picture := timeline.Timeline{End: end}
	var keep []string
	if v != nil {
		keep = v.Lanes
		if v.placed() {
			picture.Fault = &timeline.Window{From: min(v.From, end), To: min(max(v.From, v.To), end)}
		}
	}
	most := maxLanes
	if len(backlog) > 0 {
		keep = slices.Concat(keep, h.unfinished())
		if len(h.Works) == 0 && len(backlog) > maxLanes {
			most = 3 // they all say the same
		}
	}
	shown := choose(c.labels, keep, most)
	for _, label := range shown {
		lane := *c.lanes[label]
		lane.Spans, lane.Marks = lane.Spans[:min(len(lane.Spans), maxSteps)], lane.Marks[:min(len(lane.Marks), maxSteps)]
		picture.Lanes = append(picture.Lanes, lane)
	}
	picture.Hidden = len(c.labels) - len(shown)
	picture.Steps = steps(h, shown, backlog)
	return picture
}

func (c *canvas) drawBacklog(h *History, backlog []string, end time.Duration) {
	if len(h.Calls) > 0 {
		end = h.Calls[0].Returned.Or(end)
	}
	starts := map[string]Moment{}
	for _, w := range slices.Backward(h.Works) {
		starts[w.Script.Label] = w.Started
	}
	for _, label := range backlog {
		start, note := starts[label], ""
		if !start.Happened() {
			note = "never started"
		}
		lane := c.lane(label, note)
		if until := start.Or(end); h.Later(until, 0) {
			span(lane, timeline.Waiting, 0, until)
		}
	}
}

func (c *canvas) drawCalls(h *History, end time.Duration) {
	byID := slices.SortedStableFunc(slices.Values(h.Calls), func(a, b *Call) int { return cmp.Compare(a.ID, b.ID) })
	for _, call := range byID {
		lane := c.lane(call.Label, call.Note)
		if until := call.Returned.Or(end); h.Later(until, call.Arrived.At) || !call.Returned.Happened() {
			span(lane, timeline.Waiting, call.Arrived.At, until)
		}
		if !h.Later(call.Cancelled.At, call.Returned.Or(end)) {
			mark(lane, timeline.Cancelled, call.Cancelled)
		}
		switch {
		case !call.Returned.Happened():
			c.lane(call.Label, "never returned")
		case call.Err == nil && !call.Panicked:
			mark(lane, timeline.Succeeded, call.Returned)
		case !call.Cancelled.Happened() || !h.Tie(call.Cancelled.At, call.Returned.At):
			mark(lane, timeline.Failed, call.Returned)
		}
	}
}

func (c *canvas) drawWorks(h *History, end time.Duration) {
	for _, w := range h.Works {
		lane := c.lane(w.Script.Label, w.Script.Note)
		span(lane, timeline.Running, w.Started.At, w.Ended.Or(end))
		if w.Caller == nil || w.Caller.Label != w.Script.Label {
			mark(lane, timeline.Cancelled, w.SawCancel)
		}
		if w.Failed() {
			mark(lane, timeline.Failed, w.Ended)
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
