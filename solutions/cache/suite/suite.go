// Package cache is the suite of the cache kata.
package cache

import (
	"context"
	"fmt"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	scenario    = kit.Scenario[config, keyed.Key]
	constructor func(load keyed.Get, ttl time.Duration) (keyed.Get, error)
)

// Main grades a solution's New and Get. L is its Load and C its Cache.
func Main[L ~keyed.Get, C any](
	construct func(L, time.Duration) (*C, error), get func(*C, context.Context, any) (any, error),
) {
	serve(func(load keyed.Get, ttl time.Duration) (keyed.Get, error) {
		c, err := construct(load, ttl)
		return func(ctx context.Context, key any) (any, error) { return get(c, ctx, key) }, err
	})
}

// serve is apart from Main, which is compiled again for each submission.
func serve(construct constructor) {
	kit.Suite[config, keyed.Key]{
		Cases: cases(), Generate: generate, Check: check, OnHang: []string{"cancel"},
		Work:  []kit.Work{keyed.Shares, kit.Overlaps},
		Drive: func(r *kit.Run, s scenario) { drive(construct, r, s) },
	}.Main()
}

// config is the arguments of New. With no Loads, load is nil.
type config struct {
	Loads keyed.Scripts
	TTL   time.Duration
}

func (c config) String() string {
	if what := c.Invalid(); what != "" {
		return what
	}
	return "ttl " + kit.Clock(c.TTL) + ", " + c.Loads.Describe("load")
}

func (c config) Invalid() string {
	switch {
	case len(c.Loads) == 0:
		return "a nil load"
	case c.TTL <= 0:
		return fmt.Sprint("ttl ", c.TTL)
	}
	return ""
}

func (c config) Horizon(int) time.Duration { return c.Loads.Longest() }

func drive(construct constructor, r *kit.Run, s scenario) {
	var load, get keyed.Get
	if len(s.Config.Loads) > 0 {
		supplier := &keyed.Supplier{Run: r, Noun: "load", Scripts: s.Config.Loads}
		load = func(ctx context.Context, key any) (any, error) {
			_, values, err := supplier.Supply(ctx, key)
			return values[key], err
		}
	}
	if r.Construct(func() (err error) { get, err = construct(load, s.Config.TTL); return err }) {
		s.Play(r, func(p *kit.Player, key keyed.Key) { keyed.Call(r, p, get, key) })
	}
}
