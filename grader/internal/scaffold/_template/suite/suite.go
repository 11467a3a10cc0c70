// Package suite judges solutions to NAME. To read about the kit: go doc -all example.com/inflight/grader/kit
package suite

import (
	"context"
	"time"

	"example.com/inflight/grader/kit"
)

// Gate is what a solution's New returns.
type Gate interface {
	Do(ctx context.Context, fn func(context.Context) error) error
}

type (
	// config is the arguments of New. For others, declare a struct with String and Invalid methods.
	config = kit.Limit
	// action is what sets one caller apart, such as a key or a priority. Here nothing does.
	action   = struct{}
	scenario = kit.Scenario[config, action]
)

// Main grades a solution's New.
func Main(construct func(limit int) (Gate, error)) {
	kit.Suite[config, action]{
		Cases:    cases(),
		Generate: kit.RandomSlots[action],
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var gate Gate
			if r.Construct(func() (err error) { gate, err = construct(int(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ action) {
					_ = p.Call(func(ctx context.Context) error { return gate.Do(ctx, p.Callback) })
				})
			}
		},
		Check:  check,
		OnHang: []string{"cancel"},
	}.Main()
}

// cases has at least one scenario for each rule of kata.json, and for bad-args.
func cases() []kit.Case[config, action] {
	const ms = time.Millisecond
	at, of := kit.At[action], kit.Of[config, action]
	return []kit.Case[config, action]{
		of(2, at(0).Runs(10*ms), at(1*ms).Runs(10*ms), at(2*ms).Runs(10*ms)).For("limit"),
		of(1, at(0).Runs(10*ms).Times(3)...).For("limit").As(kit.Ties),
		of(2, at(0).Runs(50*ms), at(0).Runs(10*ms), at(1*ms).Runs(10*ms)).For("keeps-busy"),
		of(1, at(0).Runs(10*ms).Fails(), at(1*ms).Runs(10*ms)).For("result"),
		of(1, at(0).Runs(20*ms), at(1*ms).Runs(10*ms).CancelAt(5*ms), at(2*ms).Runs(10*ms)).For("cancel"),
		of(1, at(0).Runs(10*ms).Cancelled()).For("cancel").As(kit.Ties),
		of(0).For("bad-args"),
		of(-1).For("bad-args"),
	}
}

// check reads one run. These rules come with the kit; for one of your own, read h and return kit.Faultf.
func check(h *kit.History, s scenario) []*kit.Fault {
	callers := kit.ServedByCallback(h, s.Actors)
	return append(callers.CheckSlots(int(s.Config)), callers.CheckResult(), callers.CheckCancel())
}
