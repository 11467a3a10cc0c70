// Package suite judges solutions to barrier.
package suite

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
)

type Barrier interface{ Wait(context.Context) error }

type (
	config   = kit.Limit
	action   = struct{}
	scenario = kit.Scenario[config, action]
)

const ms = time.Millisecond

func Main(construct func(n int) (Barrier, error)) {
	kit.Suite[config, action]{
		Cases: cases(), Generate: generate, Check: check, MayWait: true, OnHang: []string{"cancel", "releases", "together"},
		Drive: func(r *kit.Run, s scenario) {
			var b Barrier
			if r.Construct(func() (err error) { b, err = construct(int(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ action) { _ = p.Call(b.Wait) })
			}
		},
	}.Main()
}

func cases() []kit.Case[config, action] {
	at, of := kit.At[action], kit.Of[config, action]
	return []kit.Case[config, action]{
		of(3, at(0), at(1*ms), at(2*ms)).For("together"),
		of(2, at(0).Every(ms, 4)...).For("releases"),
		of(1, at(0), at(ms)).For("releases"),
		of(2, at(0).CancelAt(ms), at(2*ms), at(3*ms)).For("cancel"),
		of(2, at(0), at(ms).Cancelled(), at(2*ms)).For("cancel"),
		of(2, at(0).Times(4)...).For("together").As(kit.Ties),
		of(2, at(0).CancelAt(ms), at(ms).CancelAt(5*ms)).For("together").As(kit.Ties),
		of(0).For("bad-args"),
		of(-1).For("bad-args"),
	}
}

func generate(dice *rand.Rand) scenario {
	return scenario{Config: kit.Pick[config](dice, 2, 3), Actors: kit.RandomActors[action](dice, ms)}
}

func check(h *kit.History, s scenario) []*kit.Fault {
	n, callers := int(s.Config), kit.ServedByReturn(h, s.Actors)
	together := callers.Each(func(c kit.Caller) *kit.Fault {
		group := 0
		for _, o := range callers.All {
			if c.Served.Happened() && o.Served.Happened() && h.Tie(o.Served.At, c.Served.At) {
				group++
			}
		}
		if group%n != 0 {
			return kit.Faultf("together", "%v was released at %v in a group of %d, not %d", c, c.Served, group, n).At(c.Served)
		}
		return nil
	})
	releases := callers.Each(func(c kit.Caller) *kit.Fault {
		waiting := 0
		for _, o := range callers.All {
			if !h.Later(o.Arrived.At, c.Arrived.At) && h.Later(callers.WaitEnd(o), c.Arrived.At) {
				waiting++
			}
		}
		if waiting >= n {
			return kit.Faultf("releases", "%d callers were left waiting when %v arrived", waiting, c).At(c.Arrived)
		}
		return nil
	})
	return []*kit.Fault{cmp.Or(callers.CheckCancel(), together, releases, callers.CheckResult().As("releases"))}
}
