package overview

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/coach"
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
	Learn                // the lesson of the kata to begin or retry is unread
	Begin                // the first kata that is not passed
	Retry                // the kata has been tried, and not passed
	Improve              // all are passed, and this was the slowest
	Primer               // nothing has been done yet
	Drill                // its last round had the mistake that the learner repeats most
	Recall               // it is due to be written from memory
)

// Suggestion is the next thing to do. MakeWorkspace, Review and Primer have no kata.
type Suggestion struct {
	Action Action
	Kata   grader.Kata
	// Spot is the weak spot behind a Drill.
	Spot coach.WeakSpot
	// Fresh is set if the kata is solved, so that its round should start from the stub.
	Fresh bool
}

// mostRetries is how many rounds a kata gets before an easier one is suggested in its place.
const mostRetries = 3

// suggest puts reading and remembering before the round that suggestRound chose, where they are due.
func (o Overview) suggest(primerRead bool) Suggestion {
	next := o.NextRound
	_, begun := o.first(func(e Entry) bool { return e.Progress.State() != progress.New })
	// A lesson just read is best followed by writing it, so its cards can wait.
	_, cardsDue := o.first(func(e Entry) bool { return e.CardsDue > 0 && !e.onlyRead() })
	_, unread := o.first(func(e Entry) bool {
		return e.Kata.ID() == next.Kata.ID() && !e.Progress.Learned && e.Kata.Lesson() != ""
	})
	switch {
	case !begun && !primerRead:
		return Suggestion{Action: Primer}
	case cardsDue && next.Action != Resume:
		return Suggestion{Action: Review}
	case unread && (next.Action == Begin || next.Action == Retry):
		next.Action = Learn
	}
	return next
}

// suggestRound puts finishing before mending, and mending and remembering before anything new.
func (o Overview) suggestRound(learner coach.Learner, now time.Time) Suggestion {
	if e, ok := o.first(Entry.worthResuming); ok {
		return Suggestion{Action: Resume, Kata: e.Kata}
	}
	if e, ok := o.first(Entry.onlyRead); ok {
		return Suggestion{Action: Write, Kata: e.Kata}
	}
	if drill, spot, ok := learner.Drill(now); ok {
		return Suggestion{Action: Drill, Kata: drill.Kata, Spot: spot, Fresh: drill.Progress.Solved()}
	}
	latest := slices.MaxFunc(o.Katas, func(a, b Entry) int { return a.lastPlayed().Compare(b.lastPlayed()) })
	if latest.Progress.State() == progress.Tried && len(latest.Progress.Rounds) < mostRetries {
		return Suggestion{Action: Retry, Kata: latest.Kata}
	}
	if e, ok := o.first(func(e Entry) bool { return e.RecallDue && e.Progress.Solved() }); ok {
		return Suggestion{Action: Recall, Kata: e.Kata, Fresh: true}
	}
	if e, ok := o.first(func(e Entry) bool { return !e.Progress.Solved() }); ok && len(e.Progress.Rounds) == 0 {
		return Suggestion{Action: Begin, Kata: e.Kata}
	} else if ok {
		return Suggestion{Action: Retry, Kata: e.Kata}
	}
	slowest := slices.MaxFunc(o.Katas, func(a, b Entry) int { return cmp.Compare(a.shareOfTime(), b.shareOfTime()) })
	return Suggestion{Action: Improve, Kata: slowest.Kata, Fresh: true}
}

func (o Overview) first(match func(Entry) bool) (Entry, bool) {
	if i := slices.IndexFunc(o.Katas, match); i >= 0 {
		return o.Katas[i], true
	}
	return Entry{}, false
}

func (e Entry) onlyRead() bool { return e.Progress.State() == progress.Learned }

func (e Entry) lastPlayed() time.Time {
	latest, _ := e.Progress.Latest()
	return latest.Began
}

// Resumable reports whether a round of the kata is unfinished.
func (e Entry) Resumable() bool {
	_, unfinished := e.Progress.Unfinished()
	return unfinished
}

// worthResuming leaves out a round whose code has since passed without a clock. It would end as soon as it resumed.
func (e Entry) worthResuming() bool {
	round, unfinished := e.Progress.Unfinished()
	return unfinished && !e.Progress.Untimed.After(round.Began)
}

// shareOfTime is the best time over the time allowed. A kata with no best time is slower than any.
func (e Entry) shareOfTime() float64 {
	best, ok := e.Progress.Best()
	if !ok {
		return math.Inf(1)
	}
	return float64(best) / float64(e.Kata.Time)
}
