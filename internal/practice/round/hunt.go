package round

import (
	"context"
	"slices"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/teaching"
)

// Guess names the rule that a hunt's bug breaks, and so reveals the failure. An empty one only asks to see it.
type Guess string

// hunt is what a round keeps when it starts from someone else's bug.
type hunt struct {
	breaks string
	given  save
	// failure is the result for the file as it was given, once there is one.
	failure *report.Result
	tried   bool
	guess   *Guess // until it is recorded
	givenUp bool
}

// SetHunt makes the round a hunt. It must come before Run.
func (r *Round) SetHunt(h teaching.Hunt) {
	given := workspace.SnapshotOf(workspace.File{Name: r.lock.kata.Name + ".go", Data: h.Source})
	r.hunt = &hunt{breaks: h.Breaks, given: save{Snapshot: given}}
}

func (g Guess) applyTo(r *Round) {
	if r.withholds() && r.hunt.guess == nil {
		r.hunt.guess = &g
	}
}

// withholds holds until the learner has guessed or asked. With nobody there, nobody could.
func (r *Round) withholds() bool { return r.hunt != nil && r.Attended && !r.state.Revealed }

// advanceHunt grades the file as it was given before any other, since a guess and the answer both need that result.
func (r *Round) advanceHunt(ctx context.Context) {
	switch h := r.hunt; {
	case !h.tried:
		h.tried = true
		r.startGrading(ctx, h.given)
	case r.last != nil:
		r.recordGuess()
		r.over = r.over || h.givenUp
	}
}

// recordGuess accepts any rule that the file breaks, as one bug often breaks several.
func (r *Round) recordGuess() {
	h := r.hunt
	if h == nil || h.guess == nil {
		return
	}
	guess := string(*h.guess)
	spotted := guess == h.breaks || h.failure != nil &&
		slices.Contains(slices.Concat(broken(*h.failure, true), broken(*h.failure, false)), guess)
	h.guess = nil
	r.record(history.Record{Kind: history.Hinted, Hint: 1, Reveal: true, Guess: guess, Spotted: spotted})
}
