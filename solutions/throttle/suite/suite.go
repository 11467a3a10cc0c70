// Package throttle is the suite of the throttle kata.
package throttle

import (
	"cmp"
	"context"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// Queue is what a solution's New returns.
type Queue interface {
	Do(context.Context, func(context.Context) error) error
}

type scenario = kit.Scenario[config, struct{}]

// config takes its Size from the limit, and its Horizon from the rate.
type config struct {
	kit.Limit
	pace.Rate
}

func (c config) String() string { return c.Limit.String() + ", " + c.Rate.String() }

func (c config) Invalid() string { return cmp.Or(c.Limit.Invalid(), c.Rate.Invalid()) }

// Main grades a solution's New.
func Main(construct func(limit int, perSecond float64) (Queue, error)) {
	kit.Suite[config, struct{}]{
		Cases:    slices.Concat(pace.Cases("spacing", spaced), slotCases, pace.InvalidRateCases(spaced)),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var q Queue
			c := s.Config
			if r.Construct(func() (err error) { q, err = construct(int(c.Limit), float64(c.Rate)); return err }) {
				s.Play(r, func(p *kit.Player, _ struct{}) {
					_ = p.Call(func(ctx context.Context) error { return q.Do(ctx, p.Callback) })
				})
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault {
			r := read(h, s)
			return []*kit.Fault{
				checkLimit(h, int(s.Config.Limit)), r.CheckSpacing(),
				r.CheckCancel(), r.CheckDelay(), r.CheckResult(), r.CheckPanic(),
			}
		},
		OnHang:    []string{"cancel", "panic"},
		Alone:     map[string][]string{"panic": {"spacing", "on-time"}},
		Summarise: func(h *kit.History, s scenario) []string { return read(h, s).Summary() },
	}.Main()
}

func read(h *kit.History, s scenario) *pace.Starts {
	limits := pace.Fixed(1, s.Config.Gap())
	limits.Slots = int(s.Config.Limit)
	return pace.Read(kit.ServedByCallback(h, s.Actors), limits)
}

// checkLimit is the rule limit, or panic if one came first: its slot was then freed twice.
func checkLimit(h *kit.History, limit int) *kit.Fault {
	f := h.CheckLimit(h.Callbacks, limit)
	panickedFirst := func(fn *kit.Callback) bool { return fn.Panicked && fn.Ended.At <= f.From }
	if f == nil || !slices.ContainsFunc(h.Callbacks, panickedFirst) {
		return f
	}
	f.Message = "after a panic in fn, " + f.Message
	return f.As("panic").WithHint("How many times is a slot freed on the path that a panic takes?")
}
