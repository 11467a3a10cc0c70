package retry

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// What a run records beside its call and attempts.
type (
	jitterCall    struct{ given, answer time.Duration }
	returnedValue struct{ value any }
)

func drive(solution Solution, r *kit.Run, s scenario) {
	var attempts, jitters kit.Counter
	c := s.Config
	policy := Policy{Attempts: c.Attempts, Base: c.Base, Max: c.Max}
	if c.Jitter != noJitter {
		policy.Jitter = func(wait time.Duration) time.Duration {
			answer := c.Jitter.answer(wait, jitters.Next())
			r.Record(jitterCall{wait, answer})
			return answer
		}
	}
	fn := func(ctx context.Context) (any, error) {
		k := attempts.Next() + 1
		a := attemptOf(s, k)
		lane := kit.Lane{ID: k, Label: "attempt " + strconv.Itoa(k), Note: a.Action.note()}
		a.Script.Err = solution.errorOf(a.Action, lane.Label)
		return a.Action.value(r.Instance, k), r.Callback(ctx, lane, a.Script)
	}
	var value any
	_ = r.Call(kit.Lane{Label: "Do"}, c.Cancel, func(ctx context.Context) (err error) {
		if c.Deadline > 0 {
			var stop context.CancelFunc
			ctx, stop = context.WithTimeout(ctx, c.Deadline)
			defer stop()
		}
		value, err = solution.Do(ctx, policy, fn)
		return err
	})
	r.Record(returnedValue{value})
}

// value is what the kth attempt returns. Unless it is nil, no two attempts, or overlapping runs, share one.
func (o outcome) value(instance, k int) any {
	if o.NilValue {
		return nil
	}
	return "value " + strconv.Itoa(k) + strings.Repeat("'", instance)
}

func (solution Solution) errorOf(o outcome, label string) (err error) {
	switch o.Kind {
	case succeeds:
		return nil
	case fails:
		err = errors.New(label + " failed")
	case failsCanceled:
		err = context.Canceled
	case failsTimedOut:
		err = context.DeadlineExceeded
	case asksToWait:
		err = solution.After(o.Delay)
	case failsForGood:
		err = solution.Permanent()
	case failsWithSameText:
		err = errors.New(solution.Permanent().Error())
	case failsForGoodAndAsks:
		err = errors.Join(solution.After(o.Delay), solution.Permanent())
	}
	switch o.Wrapping {
	case wrapped:
		return fmt.Errorf("%s: %w", label, err)
	case joined:
		return errors.Join(errors.New(label+" failed"), err)
	}
	return err
}
