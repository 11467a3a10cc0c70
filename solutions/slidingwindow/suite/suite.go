// Package slidingwindow is the suite of the slidingwindow kata.
package slidingwindow

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

// Limiter is what a solution's New returns.
type Limiter interface {
	Wait(context.Context) error
}

type scenario = kit.Scenario[config, struct{}]

type config struct {
	Limit  int
	Window time.Duration
	load   load // in place of the scenario's actors
}

func (c config) String() string {
	return fmt.Sprintf("limit %d in any %s%s", c.Limit, kit.Clock(c.Window), c.load)
}

func (c config) Invalid() string {
	if c.Window <= 0 {
		return "a window of " + kit.Clock(c.Window)
	}
	return kit.Limit(c.Limit).Invalid()
}

func (c config) Size() int { return c.Limit }

func (c config) Horizon(callers int) time.Duration {
	if c.load != noLoad {
		callers = 2 * heartbeat
	}
	return time.Duration(1+callers/max(c.Limit, 1)) * c.Window
}

// Main grades a solution's New.
func Main(construct func(limit int, window time.Duration) (Limiter, error)) {
	kit.Suite[config, struct{}]{
		Cases:    slices.Concat(windowCases, pace.Cases("window", spaced)),
		Generate: generate,
		Work:     []kit.Work{kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var l Limiter
			if !r.Construct(func() (err error) { l, err = construct(s.Config.Limit, s.Config.Window); return err }) {
				return
			}
			s.Play(r, func(p *kit.Player, _ struct{}) { _ = p.Call(l.Wait) })
			if s.Config.load != noLoad {
				measureHeap(r, s.Config, l)
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault {
			if s.Config.load != noLoad {
				return []*kit.Fault{checkMemory(h)}
			}
			r := pace.Read(kit.ServedByReturn(h, s.Actors), pace.Fixed(s.Config.Limit, s.Config.Window))
			return []*kit.Fault{r.CheckWindow(), r.CheckCancel(), r.CheckResult().As("on-time"), r.CheckDelay()}
		},
		OnHang: []string{"cancel"},
		Alone:  map[string][]string{"memory": nil},
		// A load is slow to run, and as plain as it can be.
		Allows: func(s scenario) bool { return s.Config.load == noLoad },
	}.Main()
}
