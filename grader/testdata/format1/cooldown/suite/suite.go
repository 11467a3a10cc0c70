package suite

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

type config struct{ Gap time.Duration }

func (c config) String() string { return "gap " + c.Gap.String() }

func (c config) Invalid() string {
	if c.Gap <= 0 {
		return c.String()
	}
	return ""
}

type key string

func (k key) String() string { return "key " + string(k) }

type scenario = kit.Scenario[config, key]

const ms = time.Millisecond

func cases() []kit.Case[config, key] {
	at, of := kit.At[key], kit.Of[config, key]
	return []kit.Case[config, key]{
		of(config{10 * ms}, at(0).With("x"), at(9*ms).With("x")).For("spacing"),
		of(config{10 * ms}, at(0).With("x").Times(3)...).For("spacing").As(kit.Ties),
		of(config{10 * ms}, at(0).With("x"), at(5*ms).With("y")).For("allows"),
		of(config{10 * ms}, at(0).With("x"), at(6*ms).With("x"), at(11*ms).With("x")).For("allows"),
		of(config{0}).For("bad-args"),
	}
}

func generate(dice *rand.Rand) scenario {
	s := scenario{Config: config{kit.Pick(dice, 5*ms, 10*ms)}}
	for i := range 3 + dice.IntN(5) {
		s = s.And(kit.At[key](time.Duration(i/2) * 4 * ms).With(kit.Pick[key](dice, "x", "y")))
	}
	return s
}

type Cooldown interface{ Allow(key string) bool }

var errRefused = errors.New("false")

func Main(construct func(gap time.Duration) (Cooldown, error)) {
	drive := func(r *kit.Run, s scenario) {
		var c Cooldown
		if !r.Construct(func() (err error) { c, err = construct(s.Config.Gap); return err }) {
			return
		}
		s.Play(r, func(p *kit.Player, k key) {
			_ = p.Call(func(context.Context) error {
				if !c.Allow(string(k)) {
					return errRefused
				}
				return nil
			})
		})
	}
	kit.Suite[config, key]{Cases: cases(), Generate: generate, Drive: drive, Check: check}.Main()
}

func check(h *kit.History, s scenario) (faults []*kit.Fault) {
	for _, call := range h.Calls {
		k, now := s.Actors[call.ID].Action, call.Arrived.At
		// allowedWithin reports whether another call with this key got true, now or up to span ago.
		allowedWithin := func(span time.Duration) bool {
			return slices.ContainsFunc(h.Calls, func(other *kit.Call) bool {
				ago := now - other.Arrived.At
				return other != call && other.Err == nil && s.Actors[other.ID].Action == k && ago >= 0 && ago <= span
			})
		}
		switch {
		case h.Later(call.Returned.At, now):
			faults = append(faults, kit.Faultf("allows", "%v waited for its answer", call).At(call.Returned))
		case call.Err == nil && allowedWithin(s.Config.Gap-h.Slack):
			faults = append(faults, kit.Faultf("spacing", "%v was allowed %v again too soon", call, k).
				At(call.Returned).WithHint("What can happen between looking at a key and marking it?"))
		case call.Err != nil && !allowedWithin(s.Config.Gap+h.Slack):
			faults = append(faults, kit.Faultf("allows", "%v was refused %v, which was free", call, k).
				At(call.Returned).WithHint("Which calls start a gap?"))
		}
	}
	return faults
}
