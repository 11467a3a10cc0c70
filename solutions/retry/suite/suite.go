// Package retry is the hidden suite of the retry kata.
package retry

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
)

// Solution is a solution's Do, and its two kinds of error. Values are interfaces, so that one can be nil.
type Solution struct {
	Do        func(context.Context, Policy, func(context.Context) (any, error)) (any, error)
	Permanent func() error
	After     func(delay time.Duration) error
}

// Policy has the fields of a solution's Policy.
type Policy struct {
	Attempts  int
	Base, Max time.Duration
	Jitter    func(time.Duration) time.Duration
}

type seen struct {
	instance int
	value    any
	jitters  sim.Log[jitterCall]
}

type jitterCall struct{ given, answer time.Duration }

type trace = sim.Trace[scenario, seen]

// Main grades a solution.
func Main(solution Solution) {
	suite := sim.Suite[scenario, seen]{
		Named:    scenarios,
		Generate: generate,
		Teaching: teaching,
		Drive:    solution.drive,
		Rules: []sim.Rule[scenario, seen]{
			stepRule("success"), stepRule("attempts"), stepRule("backoff"), stepRule("jitter"),
			stepRule("retry-after"), stepRule("permanent"), stepRule("cancel"),
			{Name: "bad-args", Check: badPolicy},
		},
		Summarise: func(t trace) []string {
			j := newJudge(t)
			j.firstMisstep()
			return j.table()
		},
	}
	suite.Main()
}

// stepRule is a rule that may be to blame for the first wrong step of a run.
// It judges a hung run too, in which a wait was far too long.
func stepRule(name string) sim.Rule[scenario, seen] {
	return sim.Rule[scenario, seen]{Name: name, OnHang: true, Check: func(t trace) *sim.Violation {
		j := newJudge(t)
		m := j.firstMisstep()
		if m == nil || m.rule != name {
			return nil
		}
		m.Details = j.table()
		return &m.Violation
	}}
}

func attemptLabel(k int) string { return "attempt " + strconv.Itoa(k) }

// value is what the kth attempt returns. Unless it is nil, no two attempts, or overlapping runs, share one.
func (s scenario) value(instance, k int) any {
	if s.attempt(k).NilValue {
		return nil
	}
	return "value " + strconv.Itoa(k) + strings.Repeat("'", instance)
}

func (solution Solution) drive(r *sim.Run, s scenario, seen *seen) {
	seen.instance = r.Instance
	var attempts, jitters sim.Counter
	policy := Policy{Attempts: s.Attempts, Base: s.Base, Max: s.Max}
	if s.Jitter != noJitter {
		policy.Jitter = func(wait time.Duration) time.Duration {
			answer := s.Jitter.answer(wait, jitters.Next())
			seen.jitters.Add(r, jitterCall{wait, answer})
			return answer
		}
	}
	fn := func(ctx context.Context) (any, error) {
		k := attempts.Next() + 1
		a := s.attempt(k)
		return s.value(r.Instance, k), r.Work(ctx, sim.Script{
			ID: k, Label: attemptLabel(k), Note: a.note(), Takes: a.Takes, Err: solution.errorOf(a, k),
			OnCancel: a.OnCancel, CancelsCaller: a.CancelsCaller,
		})
	}
	_ = r.Call(sim.CallPlan{Label: "Do", Cancel: s.Cancel}, func(ctx context.Context) (err error) {
		if s.Deadline > 0 {
			var stop context.CancelFunc
			ctx, stop = context.WithTimeout(ctx, s.Deadline)
			defer stop()
		}
		seen.value, err = solution.Do(ctx, policy, fn)
		return err
	})
}

func (solution Solution) errorOf(a attempt, k int) (err error) {
	switch a.Outcome {
	case succeeds:
		return nil
	case fails:
		err = errors.New(attemptLabel(k) + " failed")
	case failsCanceled:
		err = context.Canceled
	case failsTimedOut:
		err = context.DeadlineExceeded
	case asksToWait:
		err = solution.After(a.Delay)
	case failsForGood:
		err = solution.Permanent()
	case failsInSameWords:
		err = errors.New(solution.Permanent().Error())
	case failsForGoodAndAsks:
		err = errors.Join(solution.After(a.Delay), solution.Permanent())
	}
	switch a.Wrapping {
	case wrapped:
		return fmt.Errorf("%s: %w", attemptLabel(k), err)
	case joined:
		return errors.Join(errors.New(attemptLabel(k)+" failed"), err)
	}
	return err
}
