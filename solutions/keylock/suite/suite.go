// Package keylock is the suite of the keylock kata.
package keylock

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/kit"
)

// Locks is what a solution's New returns.
type Locks interface {
	Do(ctx context.Context, keys []string, fn func(context.Context) error) error
}

type scenario = kit.Scenario[config, request]

type config struct {
	Slices sliceUse
	load   load // in place of the scenario's actors
}

func (c config) String() string { return c.Slices.String() + c.load.String() }

// Size has a load run without the race detector, as any large scenario is.
func (c config) Size() int {
	if c.load != noLoad {
		return 1000
	}
	return 0
}

// sliceUse is what callers do with their slices of keys.
type sliceUse uint8

const (
	private sliceUse = iota
	shared
	reused
)

func (u sliceUse) String() string {
	return [...]string{
		shared: "calls with the same keys as a share its slice",
		reused: "each caller overwrites its keys once Do has returned",
	}[u]
}

// request is the arguments of one call.
type request struct {
	Keys  []string
	nilFn bool
}

func (q request) String() string {
	if invalid := q.invalid(); invalid != "" {
		return invalid
	}
	return show(q.Keys)
}

func (q request) invalid() string {
	switch {
	case q.nilFn:
		return "a nil fn"
	case len(q.Keys) == 0:
		return "no keys"
	}
	return ""
}

func show(keys []string) string {
	const most = 4
	if len(keys) > most {
		return fmt.Sprintf("%d keys from %q to %q", len(keys), keys[0], keys[len(keys)-1])
	}
	var text []byte
	for _, key := range keys {
		text = strconv.AppendQuote(append(text, ' '), key)
	}
	return strings.TrimSpace(string(text))
}

// changed records that a caller found other keys in its slice than it had put there.
type changed struct {
	lane kit.Lane
	to   []string
}

// Main grades a solution's New.
func Main(construct func() Locks) {
	kit.Suite[config, request]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, kit.HoldsBack},
		Drive: func(r *kit.Run, s scenario) {
			var locks Locks
			if r.Construct(func() error { locks = construct(); return nil }); s.Config.load != noLoad {
				measureHeap(r, s.Config.load, locks)
			}
			play(r, s, locks)
		},
		Check:  check,
		OnHang: []string{"cancel", "panic"},
		Alone:  map[string][]string{"memory": nil},
		// A load is slow to run, and as plain as it can be.
		Allows: func(s scenario) bool { return s.Config.load == noLoad },
	}.Main()
}

func play(r *kit.Run, s scenario, locks Locks) {
	var common []string
	if s.Config.Slices == shared && len(s.Actors) > 0 {
		common = slices.Clone(s.Actors[0].Action.Keys)
	}
	s.Play(r, func(p *kit.Player, q request) {
		keys := slices.Clone(q.Keys)
		if common != nil && slices.Equal(q.Keys, s.Actors[0].Action.Keys) {
			keys = common
		}
		inspect := func() {
			if !slices.Equal(keys, q.Keys) {
				r.Record(changed{p.Lane, slices.Clone(keys)})
			}
		}
		fn := func(ctx context.Context) error { inspect(); return p.Callback(ctx) }
		if q.nilFn {
			fn = nil
		}
		_ = p.Call(func(ctx context.Context) error { return locks.Do(ctx, keys, fn) })
		if inspect(); s.Config.Slices == reused {
			clear(keys)
		}
	})
}
