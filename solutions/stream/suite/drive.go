package stream

import (
	"context"
	"errors"
	"iter"
	"strings"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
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

type seen struct {
	instance int
	steps    sim.Log[step]
	// run is the trace as the rules read it, worked out by the first of them.
	run *run
}

func (solution Map) drive(r *sim.Run, s scenario, seen *seen) {
	seen.instance = r.Instance
	fn := func(ctx context.Context, in any) (any, error) {
		i, _ := in.(int)
		err := r.Work(ctx, s.item(i).Script(i))
		if s.NilFirst && i == 0 {
			return nil, err
		}
		return Result{sim.Label(i), r.Instance}, err
	}
	_ = r.Call(sim.CallPlan{Label: rangeLane, Cancel: s.Cancel}, func(ctx context.Context) error {
		results := solution(ctx, s.source(r, seen), s.Limit, fn)
		r.SleepUntil(s.RangeAt)
		if s.Dropped {
			return nil
		}
		seen.steps.Add(r, step{kind: rangeBegins})
		// Not a range statement, which would panic at a yield too many before a rule could explain it.
		var failures sim.Counter
		results(s.consumer(r, seen, &failures))
		if failures.Add(0) > 0 {
			return errYielded
		}
		return nil
	})
}

// source hands each item over once, as a file or a socket would.
func (s scenario) source(r *sim.Run, seen *seen) iter.Seq[any] {
	var next sim.Counter
	return func(yield func(any) bool) {
		seen.steps.Add(r, step{kind: sourceBegins})
		for i := next.Next(); i < s.length(); i = next.Next() {
			r.Spend(sourceLane, s.item(i).Delay)
			seen.steps.Add(r, step{kind: itemPulled})
			r.Note(sim.Label(i), "is pulled")
			var in any = i
			if s.NilFirst && i == 0 {
				in = nil
			}
			if !yield(in) {
				seen.steps.Add(r, step{kind: sourceRefused})
				r.Note(sourceLane, "is told to stop")
				break
			}
		}
		r.Spend(sourceLane, s.Closing)
		seen.steps.Add(r, step{kind: sourceReturns})
	}
}

func (s scenario) consumer(r *sim.Run, seen *seen, failures *sim.Counter) func(any, error) bool {
	var yields sim.Counter
	return func(out any, err error) bool {
		result, _ := out.(Result)
		if s.NilFirst && out == nil && err == nil {
			result = Result{sim.Label(0), r.Instance}
		}
		n, got := yields.Next(), output{result, err}
		seen.steps.Add(r, step{kind: yieldBegins, yield: n, output: got})
		if err != nil {
			failures.Next()
		}
		if err == nil && result.item != "" {
			r.Mark(result.item, "is delivered", timeline.Succeeded)
		} else {
			r.Mark(consumerLane, "is given "+got.String(), timeline.Failed)
		}
		r.Spend(consumerLane, s.Consuming)
		if s.BreakAfter > 0 && n+1 >= s.BreakAfter || s.BreakOnError && err != nil {
			r.Mark(consumerLane, "breaks", timeline.Cancelled)
			seen.steps.Add(r, step{kind: yieldBreaks, yield: n})
			return false
		}
		seen.steps.Add(r, step{kind: yieldGoesOn, yield: n})
		return true
	}
}
