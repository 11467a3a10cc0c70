// Package adaptive is the suite of the adaptive kata.
package adaptive

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Do(context.Context, func(context.Context) error) error
	Rate() float64
}

type scenario = kit.Scenario[config, struct{}]

type config struct{ initial, min, max pace.Rate }

func (c config) String() string {
	return fmt.Sprintf("Initial %s, Min %s, Max %s", c.initial.Number(), c.min.Number(), c.max.Number())
}

func (c config) Invalid() string {
	if c.min.Valid() && c.max.Valid() && c.min <= c.initial && c.initial <= c.max {
		return ""
	}
	return c.String()
}

func (c config) Horizon(callers int) time.Duration { return c.min.Horizon(callers) }

func (c config) Simpler() []config {
	if c == roomy {
		return nil
	}
	return []config{roomy}
}

// Main grades a solution's New. throttled is its ErrThrottled.
func Main(throttled error, construct func(initial, lowest, highest float64) (Limiter, error)) {
	errs := throttlesOf(throttled)
	kit.Suite[config, struct{}]{
		Cases:    errs.cases(),
		Generate: errs.generate,
		Work:     []kit.Work{kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var l Limiter
			var asked kit.Counter
			readRate := func(caller int) { r.Record(reading{caller, asked.Next(), r.Now(), pace.Rate(l.Rate())}) }
			built := r.Construct(func() (err error) {
				l, err = construct(float64(s.Config.initial), float64(s.Config.min), float64(s.Config.max))
				if err == nil && s.Config.Invalid() == "" {
					readRate(afterNew)
				}
				return err
			})
			if built {
				s.Play(r, func(p *kit.Player, _ struct{}) {
					_ = p.Call(func(ctx context.Context) error {
						err := l.Do(ctx, p.Callback)
						readRate(p.ID)
						return err
					})
				})
			}
		},
		Check:     func(h *kit.History, s scenario) []*kit.Fault { return check(h, s, throttled) },
		OnHang:    []string{"cancel"},
		Summarise: summarise,
	}.Main()
}

func check(h *kit.History, s scenario, throttled error) []*kit.Fault {
	readings := kit.Records[reading](h)
	for _, entry := range readings {
		// A Rate that blocks delays the suite's own callers, so nothing else can be judged.
		if asked := entry.Value.askedAt; h.Later(entry.At, asked) {
			f := kit.Faultf("on-time", "Rate was called at %v, and did not return until %v", asked, entry.At).
				WithHint("What does Rate wait for, and who holds that while time passes?")
			return []*kit.Fault{f.At(entry.Moment).During(asked, entry.At)}
		}
	}
	callers := kit.ServedByCallback(h, s.Actors)
	instants, required := instantsOf(callers, readings, throttled), model{config: s.Config, history: h}
	shifts, wrong := required.follow(instants)
	r := pace.Read(callers, pace.Limits{PerWindow: 1, Window: func(from, to time.Duration) (_, _ time.Duration) {
		if shifts == nil {
			return 0, 2 * s.Config.min.Gap() // the rate is unknown, and another rule says why
		}
		rates := inForce(h, shifts, from, to)
		return rates.highest.Gap(), rates.lowest.Gap()
	}})
	faults := []*kit.Fault{r.CheckSpacing(), r.CheckCancel(), r.CheckDelay(), r.CheckResult()}
	if throttled == nil {
		return append(faults, kit.Faultf("decrease", "ErrThrottled is nil, so no error can match it").
			WithHint("Keep the stub's declaration."))
	}
	return append(required.checkRate(instants, wrong), faults...)
}

func summarise(h *kit.History, s scenario) []string {
	var rates []string
	for _, entry := range kit.Records[reading](h) {
		rates = append(rates, entry.Value.rate.Number())
	}
	starts := pace.Read(kit.ServedByCallback(h, s.Actors), pace.Limits{}).Summary()
	return append(starts, "Rate was "+strings.Join(slices.Compact(rates), ", then "))
}
