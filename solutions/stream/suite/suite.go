// Package stream is the suite of the stream kata.
package stream

import (
	"cmp"
	"context"
	"iter"

	"example.com/inflight/grader/kit"
)

// Map is a solution's Map, from an item's index to its Result. The types are interfaces so that either can be nil.
type Map func(context.Context, iter.Seq[any], int, func(context.Context, any) (any, error)) iter.Seq2[any, error]

// Main grades a solution's Map.
func Main(solution Map) {
	kit.Suite[call, search]{
		Cases:     cases,
		Generate:  generate,
		Work:      []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive:     func(r *kit.Run, s scenario) { drive(solution, r, s) },
		Check:     check,
		Alone:     map[string][]string{"prompt": nil},
		Describe:  func(s scenario) string { return s.AsTasks("item") },
		Summarise: func(h *kit.History, s scenario) []string { return read(h, s).table(0) },
	}.Main()
}

func check(h *kit.History, s scenario) []*kit.Fault {
	r := read(h, s)
	if r.Limit < 1 {
		return []*kit.Fault{r.badLimit()}
	}
	unasked := r.cancelledUnasked()
	return []*kit.Fault{
		r.lazy(), r.keepsLimit(), r.backpressure(), r.timely(), r.waits(),
		unasked, r.failsFast(), r.stops(), r.cancels(),
		// What was yielded means little if calls or yields were mixed up, or cancelled for no reason.
		cmp.Or(r.oneAtATime(), unasked, r.wrongSequence()),
	}
}
