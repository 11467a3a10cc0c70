package stream

import (
	"context"
	"errors"
	"iter"
	"strings"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
	"example.com/inflight/solutions/internal/words"
)

const (
	rangeLane    = "range"
	sourceLane   = "source"
	consumerLane = "consumer"
)

// errYielded marks on the timeline a range that ended badly. The rules read the yields themselves.
var errYielded = errors.New("that it was given")

// Result is what fn gives for an item.
type Result struct {
	item     string // its label
	instance int
}

// output is what one yield was given.
type output struct {
	Result
	err error
}

func (o output) String() string {
	switch {
	case o.err != nil:
		return words.Error(o.err)
	case o.item == "":
		return "a zero value"
	}
	return "the result of " + o.item + strings.Repeat("'", o.instance)
}

// step is a thing that the source or the consumer did.
type step struct {
	kind stepKind
	// yield numbers a yield, which pairs its end with its beginning.
	yield  int
	output output
}

type stepKind int

const (
	rangeBegins stepKind = iota
	sourceBegins
	itemPulled
	sourceRefused // its yield returned false
	sourceReturns
	yieldBegins
	yieldGoesOn
	yieldBreaks
)

func drive(solution Map, r *kit.Run, s scenario) {
	r.Backlog(tasks.Labels(len(s.Actors))...)
	fn := func(ctx context.Context, in any) (any, error) {
		i, _ := in.(int)
		err := tasks.Run(ctx, r, i, itemOf(s, i).Script)
		if s.Config.NilFirst && i == 0 {
			return nil, err
		}
		return Result{kit.Label(i), r.Instance}, err
	}
	_ = r.Call(kit.Lane{Label: rangeLane}, s.Config.Cancel, func(ctx context.Context) error {
		results := solution(ctx, source(r, s), int(s.Config.Limit), fn)
		r.SleepUntil(s.Config.RangeAt)
		if s.Config.Dropped {
			return nil
		}
		r.Record(step{kind: rangeBegins})
		// Not a range statement, which would panic at a yield too many before a rule could explain it.
		var failures kit.Counter
		results(consumer(r, s, &failures))
		if failures.Add(0) > 0 {
			return errYielded
		}
		return nil
	})
}

// source hands each item over once, as a file or a socket would.
func source(r *kit.Run, s scenario) iter.Seq[any] {
	var next kit.Counter
	return func(yield func(any) bool) {
		r.Record(step{kind: sourceBegins})
		for i := next.Next(); i < length(s); i = next.Next() {
			r.Spend(sourceLane, itemOf(s, i).Action.Delay)
			r.Record(step{kind: itemPulled})
			r.Note(kit.Label(i), "is pulled", kit.NoMark)
			var in any = i
			if s.Config.NilFirst && i == 0 {
				in = nil
			}
			if !yield(in) {
				r.Record(step{kind: sourceRefused})
				r.Note(sourceLane, "is told to stop", kit.NoMark)
				break
			}
		}
		r.Spend(sourceLane, s.Config.Closing)
		r.Record(step{kind: sourceReturns})
	}
}

func consumer(r *kit.Run, s scenario, failures *kit.Counter) func(any, error) bool {
	var yields kit.Counter
	return func(out any, err error) bool {
		result, _ := out.(Result)
		if s.Config.NilFirst && out == nil && err == nil {
			result = Result{kit.Label(0), r.Instance}
		}
		n, got := yields.Next(), output{result, err}
		r.Record(step{kind: yieldBegins, yield: n, output: got})
		if err != nil {
			failures.Next()
		}
		if err == nil && result.item != "" {
			r.Note(result.item, "is delivered", kit.MarkSuccess)
		} else {
			r.Note(consumerLane, "is given "+got.String(), kit.MarkFailure)
		}
		r.Spend(consumerLane, s.Config.Consuming)
		if s.Config.BreakAfter > 0 && n+1 >= int(s.Config.BreakAfter) || s.Config.BreakOnError && err != nil {
			r.Note(consumerLane, "breaks", kit.MarkCancel)
			r.Record(step{kind: yieldBreaks, yield: n})
			return false
		}
		r.Record(step{kind: yieldGoesOn, yield: n})
		return true
	}
}
