package pace

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

// crowd finds the first starts that are one too many for their window.
func (r Run) crowd() (starts []turn, window time.Duration) {
	for i := r.limits.Starts; i < len(r.starts); i++ {
		first, last := r.starts[i-r.limits.Starts], r.starts[i]
		if window, _ = r.limits.Window(first.since, last.at); last.at-first.at < window-r.tolerance() {
			return r.starts[i-r.limits.Starts : i+1], window
		}
	}
	return nil, 0
}

// Spacing holds when any two starts are a window apart.
func (r Run) Spacing() *sim.Violation {
	pair, gap := r.crowd()
	if pair == nil {
		return nil
	}
	a, b := pair[0], pair[1]
	v := &sim.Violation{From: a.at, To: b.at, Lanes: []string{a.label, b.label}, Event: b.event}
	if r.Tie(a.at, b.at) {
		v.Message = fmt.Sprintf("%s and %s %s together at %s, but must be %s apart",
			min(a.label, b.label), max(a.label, b.label), r.words().many, timeline.Clock(a.at), timeline.Clock(gap))
		v.Hint = "Both took the same turn. When is a turn claimed, and what can happen between that and using it?"
		return v
	}
	v.Message = fmt.Sprintf("%s %s at %s, only %s after %s, but they must be %s apart",
		b.label, r.words().one, timeline.Clock(b.at), timeline.Clock(b.at-a.at), a.label, timeline.Clock(gap))
	v.Hint = "From which moment is the gap counted, and how is its length worked out?"
	return v
}

// Window holds when no window has too many starts.
func (r Run) Window() *sim.Violation {
	crowd, window := r.crowd()
	if crowd == nil {
		return nil
	}
	first, last := crowd[0], crowd[len(crowd)-1]
	v := &sim.Violation{From: first.at, To: last.at, Lanes: []string{last.label, first.label}, Event: last.event}
	for _, start := range slices.Backward(crowd[1 : len(crowd)-1]) {
		v.Lanes = append(v.Lanes, start.label)
	}
	when := "from " + timeline.Clock(first.at) + " to " + timeline.Clock(last.at)
	v.Hint = fmt.Sprintf("The admission of %s counts until %s. What made room for %s before then?", first.label, timeline.Clock(first.at+window), last.label)
	if r.Tie(first.at, last.at) {
		when = "at " + timeline.Clock(last.at)
		v.Hint = "Is every admission recorded, and in one step with the check for room?"
	}
	v.Message = fmt.Sprintf("%d %s %s, but the limit is %d in any %s", len(crowd), r.words().many, when, r.limits.Starts, timeline.Clock(window))
	return v
}
