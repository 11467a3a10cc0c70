package pace

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// crowd finds the first starts that are one too many for their window.
func (r *Starts) crowd() (starts []turn, window time.Duration) {
	for i := r.limits.PerWindow; i < len(r.starts); i++ {
		first, last := r.starts[i-r.limits.PerWindow], r.starts[i]
		if window, _ = r.limits.Window(first.since, last.At); last.At-first.At < window-r.tolerance() {
			return r.starts[i-r.limits.PerWindow : i+1], window
		}
	}
	return nil, 0
}

// CheckSpacing is the rule spacing: any two starts are a window apart.
func (r *Starts) CheckSpacing() *kit.Fault {
	pair, gap := r.crowd()
	if pair == nil {
		return nil
	}
	a, b := pair[0], pair[1]
	f := kit.Faultf("spacing", "%v %s at %v, only %v after %v, but they must be %v apart",
		b, r.started("was"), b.At, b.At-a.At, a, gap).
		WithHint("From which moment is the gap counted, and how is its length worked out?")
	if r.Tie(a.At, b.At) {
		f = kit.Faultf("spacing", "%s and %s %s together at %v, but must be %v apart",
			min(a.Label, b.Label), max(a.Label, b.Label), r.started("were"), a.At, gap).
			WithHint("Both took the same turn. When is a turn claimed, and what can happen between that and using it?")
	}
	return f.At(b.Moment).During(a.At, b.At).On(a.Label, b.Label)
}

// CheckWindow is the rule window: no window has too many starts.
func (r *Starts) CheckWindow() *kit.Fault {
	crowd, window := r.crowd()
	if crowd == nil {
		return nil
	}
	first, last := crowd[0], crowd[len(crowd)-1]
	when, hint := r.Between(first.At, last.At), fmt.Sprintf("The admission of %s counts until %s. "+
		"What made room for %s before then?", first.Label, kit.Clock(first.At+window), last.Label)
	if r.Tie(first.At, last.At) {
		when, hint = "at "+kit.Clock(last.At), "Is every admission recorded, and in one step with the check for room?"
	}
	f := kit.Faultf("window", "%d %s %s, but the limit is %d in any %v",
		len(crowd), r.started("were"), when, r.limits.PerWindow, window).On(last.Label, first.Label)
	for _, start := range slices.Backward(crowd[1 : len(crowd)-1]) {
		f.Lanes = append(f.Lanes, start.Label)
	}
	return f.WithHint(hint).At(last.Moment).During(first.At, last.At)
}
