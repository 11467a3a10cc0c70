// Package adaptive is the hidden suite of the adaptive kata.
package adaptive

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Do(context.Context, func(context.Context) error) error
	Rate() float64
}

type config struct{ initial, min, max pace.Rate }

func (c config) String() string {
	return fmt.Sprintf("Initial %s, Min %s, Max %s", c.initial.Number(), c.min.Number(), c.max.Number())
}

func (c config) Invalid() string {
	if c.initial.Valid() && c.min.Valid() && c.max.Valid() && c.min <= c.initial && c.initial <= c.max {
		return ""
	}
	return c.String()
}

func (config) Size() int                     { return 1 }
func (c config) Horizon(n int) time.Duration { return time.Duration(n) * c.min.Gap() }
func (config) Note(int) string               { return "" }

func (c config) Smaller() []config {
	if c == roomy {
		return nil
	}
	return []config{roomy}
}

type (
	scenario = callers.Scenario[config]
	trace    = sim.Trace[scenario, seen]
)

// seen is Rate's answer after New, and after each Do.
type seen struct {
	throttled error // the solution's ErrThrottled
	asked     sim.Counter
	readings  sim.Log[reading]
}

type reading struct {
	caller  int // its ID, or afterNew
	order   int // of asking
	askedAt time.Duration
	rate    pace.Rate
}

const afterNew = -1

func (s *seen) ask(r *sim.Run, limiter Limiter, caller int) {
	order, now := s.asked.Next(), r.Now()
	s.readings.Add(r, reading{caller, order, now, pace.Rate(limiter.Rate())})
}

// unlessRateBlocked leaves a run to on-time if the suite's own calls of Rate delayed its callers.
func unlessRateBlocked(check func(*run) *sim.Violation) func(trace) *sim.Violation {
	return func(t trace) *sim.Violation {
		if r := read(t); r.blocked == nil {
			return check(r)
		}
		return nil
	}
}

func steers(name string) sim.Rule[scenario, seen] {
	return sim.Rule[scenario, seen]{Name: name, Check: func(t trace) *sim.Violation { return read(t).steering[name] }}
}

var rules = []sim.Rule[scenario, seen]{
	steers("increase"), steers("decrease"), steers("failures"), steers("one-cut"), steers("cancel"),
	{Name: "spacing", Check: unlessRateBlocked((*run).Spacing)},
	{Name: "on-time", Check: func(t trace) *sim.Violation { return sim.First(read(t).blocked, read(t).OnTime()) }},
	{Name: "result", Check: unlessRateBlocked((*run).Result)},
	{Name: "cancel", Check: unlessRateBlocked(func(r *run) *sim.Violation { return sim.First(r.Cancel(), r.RunningSeeCancel()) }), OnHang: true},
	{Name: "bad-args", Check: callers.BadArgs[config, seen]},
}

// Main grades a solution's New. throttled is its ErrThrottled.
func Main(throttled error, construct func(initial, lowest, highest float64) (Limiter, error)) {
	script := newScript(throttled)
	suite := sim.Suite[scenario, seen]{
		Named:    script.named(),
		Generate: script.generate,
		Teaching: script.overload(3).And(at(700 * ms).Times(2)...),
		Drive: func(r *sim.Run, s scenario, seen *seen) {
			seen.throttled = throttled
			var limiter Limiter
			s.Play(r, func() (err error) {
				c := s.Config
				if limiter, err = construct(float64(c.initial), float64(c.min), float64(c.max)); err == nil && c.Invalid() == "" {
					seen.ask(r, limiter, afterNew)
				}
				return err
			}, func(ctx context.Context, id int, fn func(context.Context) error) error {
				err := limiter.Do(ctx, fn)
				seen.ask(r, limiter, id)
				return err
			})
		},
		Rules: rules,
		Summarise: func(t trace) []string {
			var rates []string
			for _, entry := range t.Seen.readings.All() {
				if rate := entry.Value.rate.Number(); len(rates) == 0 || rate != rates[len(rates)-1] {
					rates = append(rates, rate)
				}
			}
			return append(read(t).Summary(), "Rate was "+strings.Join(rates, ", then "))
		},
	}
	suite.Main()
}
