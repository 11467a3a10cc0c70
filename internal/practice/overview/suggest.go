package overview

import (
	"cmp"
	"math"
	"slices"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/progress"
)

// Action is a kind of thing to do next.
type Action int

// The actions.
const (
	MakeWorkspace Action = iota
	Resume               // a round is unfinished
	Review               // cards are due
	Write                // the lesson is finished, and no round begun
	Learn                // the first kata that is not passed
	Begin                // the same, if it has no lesson
	Retry                // the same, after a round and any lesson
	Improve              // all are passed, and this was the slowest
)

// Suggestion is the next thing to do. MakeWorkspace and Review have no kata.
type Suggestion struct {
	Action Action
	Kata   grader.Kata
}

// suggest puts finishing before remembering, and remembering before anything new.
func (o Overview) suggest() Suggestion {
	first := func(match func(Entry) bool) (Entry, bool) {
		if i := slices.IndexFunc(o.Katas, match); i >= 0 {
			return o.Katas[i], true
		}
		return Entry{}, false
	}
	onlyRead := func(e Entry) bool { return e.Progress.State() == progress.Learned }
	if e, ok := first(Entry.Resumable); ok {
		return Suggestion{Resume, e.Kata}
	}
	// A lesson just read is best followed by writing it, so its cards can wait.
	if _, ok := first(func(e Entry) bool { return e.CardsDue > 0 && !onlyRead(e) }); ok {
		return Suggestion{Action: Review}
	}
	if e, ok := first(onlyRead); ok {
		return Suggestion{Write, e.Kata}
	}
	if e, ok := first(func(e Entry) bool { return !e.Progress.Solved() }); ok {
		switch {
		case !e.Progress.Learned && e.Kata.Lesson() != "":
			return Suggestion{Learn, e.Kata}
		case len(e.Progress.Rounds) == 0:
			return Suggestion{Begin, e.Kata}
		}
		return Suggestion{Retry, e.Kata}
	}
	slowest := slices.MaxFunc(o.Katas, func(a, b Entry) int { return cmp.Compare(a.shareOfTime(), b.shareOfTime()) })
	return Suggestion{Improve, slowest.Kata}
}

// Resumable reports whether a round of the kata is unfinished.
func (e Entry) Resumable() bool {
	_, unfinished := e.Progress.Unfinished()
	return unfinished
}

// shareOfTime is the best time over the time allowed. A kata with no best time is slower than any.
func (e Entry) shareOfTime() float64 {
	best, ok := e.Progress.Best()
	if !ok {
		return math.Inf(1)
	}
	return float64(best) / float64(e.Kata.Time)
}
