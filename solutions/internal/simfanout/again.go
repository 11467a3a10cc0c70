package simfanout

import (
	"context"
	"fmt"
	"slices"

	"example.com/inflight/grader/sim"
)

// CallAgain makes a second call, with as many tasks as the first. They take no time, and no rule sees them.
func CallAgain[T ~func(context.Context) (any, error)](r *sim.Run, s Scenario, call func(context.Context, []T)) {
	task := func(context.Context) (any, error) { return "from the second call", nil }
	_ = r.Call(sim.CallPlan{Label: "Run again"}, func(ctx context.Context) error {
		call(ctx, slices.Repeat([]T{task}, len(s.Tasks)))
		return nil
	})
}

// Kept is the part of isolated that says that a later call does not touch what an earlier one returned.
func Kept(returned, later []string) *sim.Violation {
	for i := range later {
		if later[i] != returned[i] {
			return &sim.Violation{
				Message: fmt.Sprintf("result %d was %q when Run returned, but %q after a second call", i, returned[i], later[i]),
				Hint:    "The slice that you return is the caller's from then on.",
			}
		}
	}
	return nil
}
