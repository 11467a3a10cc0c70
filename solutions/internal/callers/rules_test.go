package callers

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/sim"
)

var (
	errOwn   = errors.New("fn's own error")
	errOther = errors.New("some other error")
)

// story is one call that arrives at tick 0. A tick of -1 is never.
type story struct {
	kind                             sim.CancelKind
	cancel, start, end, ret, reached int
	fnErr, err                       error
}

func drawStory(t *rapid.T) story {
	s := story{cancel: -1, end: -1, kind: rapid.SampledFrom([]sim.CancelKind{sim.Never, sim.Before, sim.Plain, sim.Deadline}).Draw(t, "kind")}
	if s.kind != sim.Never {
		s.cancel = 0
	}
	if s.kind > sim.Before {
		s.cancel = rapid.IntRange(0, 3).Draw(t, "cancel")
	}
	s.start, s.reached = rapid.IntRange(-1, 2).Draw(t, "start"), rapid.IntRange(0, 3).Draw(t, "reached")
	if s.start >= 0 {
		s.end = s.start + rapid.IntRange(0, 1).Draw(t, "takes")
		s.fnErr = rapid.SampledFrom([]error{nil, errOwn}).Draw(t, "fnErr")
	}
	s.ret = max(0, s.end) + rapid.IntRange(0, 3).Draw(t, "lingers")
	s.err = rapid.SampledFrom([]error{nil, fmt.Errorf("wrapped: %w", errOwn), errOther, context.Canceled, context.DeadlineExceeded}).Draw(t, "err")
	return s
}

func (s story) run() Run {
	moment := func(tick, order int) sim.Moment {
		if tick < 0 {
			return sim.Moment{}
		}
		return sim.Moment{At: time.Duration(tick) * time.Second, Seq: 10*tick + order}
	}
	call := &sim.Call{Arrived: moment(0, 1), Cancelled: moment(s.cancel, 2), Returned: moment(s.ret, 5), Err: s.err}
	call.Cancel = sim.Cancel{Kind: s.kind, At: call.Cancelled.At}
	h := &sim.History{Calls: []*sim.Call{call}, Slack: sim.Slack, End: time.Minute}
	if s.start >= 0 {
		h.Works = []*sim.Work{{Caller: call, Started: moment(s.start, 3), Ended: moment(s.end, 4), Err: s.fnErr}}
	}
	r := Doing(h, []Caller{{}})
	r.Reach = func(Visit) time.Duration { return moment(s.reached, 0).At }
	return r
}

// allowed lists the endings that the contracts permit.
func (s story) allowed() bool {
	cancelled := s.cancel >= 0 && s.cancel <= s.ret
	reason := map[bool]error{false: context.Canceled, true: context.DeadlineExceeded}[s.kind == sim.Deadline]
	told := cancelled && errors.Is(s.err, reason)
	switch {
	case s.kind == sim.Before || s.kind == sim.Deadline && s.cancel == 0:
		return s.start < 0 && s.ret == 0 && told
	case s.start >= 0:
		return (s.cancel < 0 || s.start <= s.cancel) && s.ret == s.end && (errors.Is(s.err, s.fnErr) || s.fnErr != nil && told)
	case s.kind == sim.Deadline:
		return s.err != nil && (s.ret == s.cancel || s.ret < s.cancel && s.reached >= s.cancel)
	}
	return told && s.ret == s.cancel
}

func TestCancelsAndResultMatchAModel(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			s := drawStory(t)
			r := s.run()
			v := sim.First(r.Cancels(), r.Result())
			require.Equal(t, s.allowed(), v == nil, "%+v gave %+v", s, v)
		}
	})
}

func TestPanicMustReachItsOwnCaller(t *testing.T) {
	panicked := func(err error, rethrown bool) *sim.Violation {
		r := story{cancel: -1, err: err}.run()
		r.Works[0].Panicked, r.Calls[0].Panicked = true, rethrown
		return r.Panics()
	}
	require.Nil(t, panicked(errOther, false))
	require.Nil(t, panicked(nil, true))
	require.NotNil(t, panicked(nil, false))
}

func TestGeneratedCallersAreValid(t *testing.T) {
	for seed := range uint64(200) {
		all := GenerateJobs(rand.New(rand.NewPCG(seed, 0)), time.Second)
		require.False(t, all[0].Follows)
		for _, c := range all {
			require.NotEqual(t, Panic, c.Ending)
			if c.Cancel.Kind > sim.Before {
				require.GreaterOrEqual(t, c.Cancel.At, c.At)
			}
		}
	}
}
