// Package priority is the hidden suite of the priority kata.
package priority

import (
	"context"
	"math"
	"time"

	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/line"
)

// Main grades a solution's New and Do. Q is its Queue.
func Main[Q any](construct func(int) (*Q, error), do func(*Q, context.Context, int, func(context.Context) error) error) {
	kata.Serve(func(limit int) (line.Do, error) {
		q, err := construct(limit)
		return func(ctx context.Context, priority int, fn func(context.Context) error) error {
			return do(q, ctx, priority, fn)
		}, err
	})
}

const ms = time.Millisecond

func job(at time.Duration, priority int) callers.Caller {
	return callers.At(at).With(priority).Runs(10 * ms)
}

// backlog lines up callers of these priorities, 1ms apart, behind a busy slot.
func backlog(priorities ...int) line.Scenario {
	s := line.Limit(1, job(0, 0).Runs(30*ms))
	for i, priority := range priorities {
		s = s.And(job(time.Duration(i+1)*ms, priority))
	}
	return s
}

// thinned cancels some callers once the whole backlog has arrived.
func thinned(s line.Scenario, leavers ...int) line.Scenario {
	for i, id := range leavers {
		s.Callers[id] = s.Callers[id].CancelAt(time.Duration(20+i) * ms)
	}
	return s
}

var kata = line.Kata{
	Priorities: []int{0, 1, 2, 3, -1, -7, 1000, line.Highest, line.Lowest},
	Ties:       "ties",
	Rules:      []line.Rule{{Name: "priority", Check: line.Checks(line.Run.MostUrgentFirst)}},
	Named: []line.Named{
		{For: "priority", Scenario: backlog(1, 3, 2)},
		{For: "priority", Scenario: backlog(-2, -1, -3, 0)},
		{For: "priority", Scenario: backlog(line.Lowest, -1, line.Highest, 1, line.Lowest)},
		// Neighbours that a float64, or a narrower int, cannot tell apart.
		{For: "priority", Scenario: backlog(line.Lowest, line.Lowest+1, 1, math.MaxInt32, line.Highest/2+1, line.Highest-1, line.Highest)},
		// The first waiter must not have been picked already, and a long wait earns nothing.
		{For: "priority", Scenario: line.Limit(1, job(0, 5).Runs(24*time.Hour), job(ms, 1), job(23*time.Hour, 2))},
		{For: "priority", Scenario: line.Limit(1, job(0, 1), job(ms, 0)).And(job(2*ms, 1).Every(9*ms, 12)...)},
		{For: "priority", Scenario: line.Limit(2, job(0, 0), job(0, 0), job(ms, 1), job(2*ms, 2), job(3*ms, 3), job(15*ms, 4), job(16*ms, 0))},
		{For: "priority", Ties: true, Scenario: line.Limit(1, job(0, 0), job(ms, 2), job(2*ms, 3), job(10*ms, 1), job(20*ms, 4))},
		// A removal from a heap may have to move its replacement up, or down.
		{For: "priority", Scenario: thinned(backlog(20, 10, 19, 9, 8, 18, 17, 7, 6, 5, 4, 16, 15, 14, 13), 4, 9)},
		{For: "priority", Scenario: thinned(backlog(1, 2, 3, 4, 5, 6, 7, 8, 9), 9, 1, 5)},
		{For: "panic", Only: true, Also: []string{"priority"}, Scenario: line.Limit(1, job(0, 0).Then(callers.Panic), job(ms, 1), job(2*ms, 3), job(3*ms, 2))},
		{For: "ties", Scenario: backlog(1, 2, 1, 2, 0, 1, 2, 0, 2, 1, 1, 0, 2, 2, 1, 0, 1, 2, 0, 1)},
	},
	Teaching: callers.Of(line.Config{Limit: 1, Ranked: true}, job(0, 1).Runs(30*ms), job(5*ms, 1), job(10*ms, 5), job(15*ms, 5), job(35*ms, 9)),
}
