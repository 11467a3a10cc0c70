// Package batcher is the suite of the batcher kata.
package batcher

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/keyed"
)

type (
	scenario    = kit.Scenario[config, keyed.Key]
	fetchFunc   = func(context.Context, []any) (map[any]any, error)
	constructor func(fetch fetchFunc, maxSize int, maxWait time.Duration) (keyed.Get, error)
)

// Main grades a solution's New, Load and ErrNotFound. F is its Fetch and B its Batcher.
func Main[F ~fetchFunc, B any](
	construct func(F, int, time.Duration) (*B, error),
	load func(*B, context.Context, any) (any, error),
	notFound error,
) {
	serve(notFound, func(fetch fetchFunc, maxSize int, maxWait time.Duration) (keyed.Get, error) {
		b, err := construct(fetch, maxSize, maxWait)
		return func(ctx context.Context, key any) (any, error) { return load(b, ctx, key) }, err
	})
}

// serve is apart from Main, which is compiled again for each submission.
func serve(notFound error, construct constructor) {
	kit.Suite[config, keyed.Key]{
		Cases:     cases(notFound),
		Generate:  generate,
		Work:      []kit.Work{keyed.Shares},
		Drive:     func(r *kit.Run, s scenario) { drive(construct, r, s) },
		Check:     func(h *kit.History, s scenario) []*kit.Fault { return read(h, s, notFound).faults() },
		OnHang:    []string{"cancel"},
		Summarise: func(h *kit.History, s scenario) []string { return read(h, s, notFound).fetchTable(nil) },
		// With a size of 1, each of a crowd would rightly have a fetch of its own.
		Allows: func(s scenario) bool { return s.Config.MaxSize > 1 || len(s.Actors) <= keyed.MostSources },
	}.Main()
}

// config is the arguments of New. With no Fetches, fetch is nil.
type config struct {
	Fetches keyed.Scripts
	MaxSize int
	MaxWait time.Duration
}

func (c config) String() string {
	if what := c.Invalid(); what != "" {
		return what
	}
	return fmt.Sprintf("maxSize %d, maxWait %s, %s", c.MaxSize, kit.Clock(c.MaxWait), c.Fetches.Describe("fetch"))
}

func (c config) Invalid() string {
	switch {
	case len(c.Fetches) == 0:
		return "a nil fetch"
	case c.MaxSize < 1:
		return fmt.Sprint("maxSize ", c.MaxSize)
	case c.MaxWait <= 0:
		return fmt.Sprint("maxWait ", c.MaxWait)
	}
	return ""
}

func (c config) Size() int { return c.MaxSize }

func (c config) Horizon(int) time.Duration { return c.MaxWait + c.Fetches.Longest() }

// change is what the keys of the fetch with that ID had become by its end.
type change struct {
	id   int
	keys []keyed.Key
}

func drive(construct constructor, r *kit.Run, s scenario) {
	var fetch fetchFunc
	if len(s.Config.Fetches) > 0 {
		supplier := &keyed.Supplier{Run: r, Noun: "fetch", Scripts: s.Config.Fetches}
		fetch = func(ctx context.Context, keys []any) (map[any]any, error) {
			before := slices.Clone(keys)
			id, values, err := supplier.Supply(ctx, before...)
			if !slices.Equal(keys, before) {
				r.Record(change{id, keyed.Unbox(keys...)})
			}
			return values, err
		}
	}
	var load keyed.Get
	if !r.Construct(func() (err error) { load, err = construct(fetch, s.Config.MaxSize, s.Config.MaxWait); return }) {
		return
	}
	s.Play(r, func(p *kit.Player, key keyed.Key) {
		// A goroutine may last until its batch's window is over, so the run must too. Of a crowd, the last sees to it.
		if rest := s.Actors[p.ID:]; len(rest) == 1 || rest[0].Follows || rest[1].At != rest[0].At {
			over := r.Now() + s.Config.MaxWait + 2*kit.Slack
			r.Go(func() { r.SleepUntil(over) })
		}
		keyed.Call(r, p, load, key)
	})
}
