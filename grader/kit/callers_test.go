package kit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var (
	errFn    = errors.New("fn's own error")
	errOther = errors.New("some other error")
)

// story is one call that arrives at tick 0. A tick of -1 is never.
type story struct {
	kind                             CancelKind
	cancel, start, end, ret, reached int
	fnErr, err                       error
}

func drawStory(t *rapid.T) story {
	s := story{cancel: -1, end: -1}
	s.kind = rapid.SampledFrom([]CancelKind{Never, BeforeCall, ByCancel, ByDeadline}).Draw(t, "kind")
	if s.kind != Never {
		s.cancel = 0
	}
	if s.kind > BeforeCall {
		s.cancel = rapid.IntRange(0, 3).Draw(t, "cancel")
	}
	s.start, s.reached = rapid.IntRange(-1, 2).Draw(t, "start"), rapid.IntRange(0, 3).Draw(t, "reached")
	if s.start >= 0 {
		s.end = s.start + rapid.IntRange(0, 1).Draw(t, "takes")
		s.fnErr = rapid.SampledFrom([]error{nil, errFn}).Draw(t, "fnErr")
	}
	s.ret = max(0, s.end) + rapid.IntRange(0, 3).Draw(t, "lingers")
	errs := []error{nil, fmt.Errorf("wrapped: %w", errFn), errOther, context.Canceled, context.DeadlineExceeded}
	s.err = rapid.SampledFrom(errs).Draw(t, "err")
	return s
}

func (s story) run() Callers {
	moment := func(tick, order int) Moment {
		if tick < 0 {
			return Moment{}
		}
		return Moment{At: time.Duration(tick) * time.Second, Seq: 10*tick + order}
	}
	call := &Call{Arrived: moment(0, 1), Cancelled: moment(s.cancel, 2), Returned: moment(s.ret, 5), Err: s.err}
	call.Cancel = Cancel{Kind: s.kind, At: call.Cancelled.At}
	h := &History{Calls: []*Call{call}, Slack: Slack, End: time.Minute}
	if s.start >= 0 {
		h.Callbacks = []*Callback{{Call: call, Started: moment(s.start, 3), Ended: moment(s.end, 4), Err: s.fnErr}}
		if s.cancel >= 0 && s.cancel < s.end {
			h.Callbacks[0].SawCancel = moment(max(s.start, s.cancel), 3)
		}
	}
	r := ServedByCallback(h, []Actor[struct{}]{{}})
	r.LatestStart = func(Caller) time.Duration { return moment(s.reached, 0).At }
	return r
}

// allowed lists the endings that the contracts permit.
func (s story) allowed() bool {
	cancelled := s.cancel >= 0 && s.cancel <= s.ret
	reason := map[bool]error{false: context.Canceled, true: context.DeadlineExceeded}[s.kind == ByDeadline]
	told := cancelled && errors.Is(s.err, reason)
	switch {
	case s.kind == BeforeCall || s.kind == ByDeadline && s.cancel == 0:
		return s.start < 0 && s.ret == 0 && told
	case s.start >= 0:
		return (s.cancel < 0 || s.start <= s.cancel) && s.ret == s.end &&
			(errors.Is(s.err, s.fnErr) || s.fnErr != nil && told)
	case s.kind == ByDeadline:
		return s.err != nil && (s.ret == s.cancel || s.ret < s.cancel && s.reached >= s.cancel)
	}
	return told && s.ret == s.cancel
}

func TestCancelsAndResultMatchAModel(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		for range 30 {
			s := drawStory(t)
			r := s.run()
			v := cmp.Or(r.CheckCancel(), r.CheckResult())
			require.Equal(t, s.allowed(), v == nil, "%+v gave %+v", s, v)
		}
	})
}

func TestPanicMustReachItsOwnCaller(t *testing.T) {
	panicked := func(err error, rethrown bool) *Fault {
		r := story{cancel: -1, err: err}.run()
		r.Callbacks[0].Panicked, r.Calls[0].Panicked = true, rethrown
		return r.CheckPanic()
	}
	require.Nil(t, panicked(errOther, false))
	require.Nil(t, panicked(nil, true))
	require.NotNil(t, panicked(nil, false))
}

func TestACancellationAfterTheReturnIsNotBlamed(t *testing.T) {
	r := story{kind: ByCancel, ret: 1, cancel: 2, start: 3, end: 3}.run()
	require.Nil(t, r.CheckCancel())
	require.NotNil(t, r.CheckResult())
}
