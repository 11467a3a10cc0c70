// Package callers is the scenario and the shared rules of the katas in which
// one constructed value serves many callers.
package callers

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

// Config is a kata's constructor arguments. C is the type itself.
type Config[C any] interface {
	// String words it, as in "limit 2".
	fmt.Stringer
	// Invalid words the argument that the constructor must refuse, or is empty.
	Invalid() string
	// Size is its limit or capacity, or 1.
	Size() int
	// Horizon is the longest that it can keep so many callers waiting with no event.
	Horizon(callers int) time.Duration
	// Smaller lists simpler configurations that are as valid as this one, boldest first.
	Smaller() []C
	// Note words a Caller's Arg, as in "priority 3". It is empty if the kata has none.
	Note(arg int) string
}

// Scenario is one constructed value and its callers. The ith has ID i and the lane sim.Label(i).
type Scenario[C Config[C]] struct {
	Config  C
	Callers []Caller
}

// Of is a scenario of single callers.
func Of[C Config[C]](config C, callers ...Caller) Scenario[C] {
	return Scenario[C]{Config: config, Callers: callers}
}

// And adds callers to a copy of the scenario.
func (s Scenario[C]) And(callers ...Caller) Scenario[C] {
	return Of(s.Config, slices.Concat(s.Callers, callers)...)
}

func (s Scenario[C]) Size() int { return max(len(s.Callers), s.Config.Size()) }

func (s Scenario[C]) Horizon() time.Duration {
	var longest time.Duration
	for _, c := range s.Callers {
		longest = max(longest, c.At, c.Cancel.At, c.Takes+c.Cleanup)
	}
	return longest + max(0, s.Config.Horizon(len(s.Callers)))
}

func (s Scenario[C]) String() string {
	const mostGroups = 8 // enough for any generated scenario
	var groups []string
	i := 0
	for i < len(s.Callers) && len(groups) < mostGroups {
		alike, gap := series(s.Callers[i:])
		groups = append(groups, describe(s.Callers[i], i, alike, gap, s.Config.Note(s.Callers[i].Arg)))
		i += alike
	}
	if i < len(s.Callers) {
		groups = append(groups, "then "+labels(i, len(s.Callers)-i))
	}
	if len(groups) == 0 {
		return s.Config.String()
	}
	return s.Config.String() + "; " + strings.Join(groups, ", ")
}

// series counts the callers at the front who are alike, but for arriving a steady gap apart.
func series(all []Caller) (alike int, gap time.Duration) {
	count := func(gap time.Duration) (n int) {
		for next := all[0]; n < len(all) && all[n] == next; next.At += gap {
			n++
		}
		return n
	}
	// Two or three are easier to read one by one.
	if len(all) > 1 && all[1].At > all[0].At {
		if gap = all[1].At - all[0].At; count(gap) > 3 {
			return count(gap), gap
		}
	}
	return count(0), 0
}

// labels names n callers, from the ith.
func labels(i, n int) string {
	switch n {
	case 1:
		return sim.Label(i)
	case 2:
		return sim.Label(i) + " and " + sim.Label(i+1)
	}
	return sim.Label(i) + " to " + sim.Label(i+n-1)
}

// describe words the ith caller and the rest of its series.
func describe(c Caller, i, alike int, gap time.Duration, note string) string {
	who := labels(i, alike)
	switch {
	case gap > 0:
		who += " every " + timeline.Clock(gap) + " from " + timeline.Clock(c.At)
	case c.Follows && alike > 1:
		who += " one after another"
	case c.Follows && i > 0 && c.At == 0:
		who += " right after " + sim.Label(i-1)
	default:
		who += " at " + timeline.Clock(c.At)
	}
	var facts []string
	if c.Spawned && i > 0 {
		facts = append(facts, "with the context values of a running fn")
	}
	if note != "" {
		facts = append(facts, note)
	}
	if c.Job != (Job{}) {
		facts = append(facts, "runs "+c.Job.String())
	}
	if c.Cancel.Kind != sim.Never {
		facts = append(facts, c.Cancel.String())
	}
	if len(facts) == 0 {
		return who
	}
	return who + " (" + strings.Join(facts, ", ") + ")"
}

func (s Scenario[C]) Smaller() []Scenario[C] {
	var all []Scenario[C]
	for _, callers := range sim.Fewer(s.Callers) {
		all = append(all, Of(s.Config, callers...))
	}
	if s.Config.Invalid() == "" {
		for _, config := range s.Config.Smaller() {
			all = append(all, Of(config, s.Callers...))
		}
	}
	for _, callers := range slices.Concat(sim.Simpler(s.Callers, Caller.simpler), plainerTimes(s.Callers)) {
		all = append(all, Of(s.Config, callers...))
	}
	return all
}

// Invoke makes the call of the caller with that ID. fn plays its Job, for a kata that takes a callback.
type Invoke func(ctx context.Context, id int, fn func(context.Context) error) error

// Play constructs the value and starts the callers. None is started if the
// configuration is invalid, so that a constructor's mistake is all that is reported.
func (s Scenario[C]) Play(r *sim.Run, construct func() error, invoke Invoke) {
	if !r.Construct(construct) || s.Config.Invalid() != "" {
		return
	}
	for first, c := range s.Callers {
		if (c.Follows || c.Spawned) && first > 0 {
			continue
		}
		r.Go(func() {
			for id := first; id == first || id < len(s.Callers) && s.Callers[id].Follows; id++ {
				s.call(r, id, invoke)
			}
		})
	}
}

func (s Scenario[C]) call(r *sim.Run, id int, invoke Invoke) {
	c := s.Callers[id]
	plan := sim.CallPlan{ID: id, Label: sim.Label(id), Note: s.Config.Note(c.Arg), At: c.At, Cancel: c.Cancel}
	fn := func(ctx context.Context) error {
		if !c.Spawned || id == 0 {
			s.spawn(ctx, r, id, invoke)
		}
		return r.Work(ctx, c.Script(id, plan.Label))
	}
	_ = r.Call(plan, func(ctx context.Context) error { return invoke(ctx, id, fn) })
}

// spawn starts the Spawned callers of parent, whose callback was given ctx.
func (s Scenario[C]) spawn(ctx context.Context, r *sim.Run, parent int, invoke Invoke) {
	shared := context.WithoutCancel(ctx)
	for id := parent + 1; id < len(s.Callers) && s.Callers[id].Spawned; id++ {
		r.Go(func() {
			s.call(r, id, func(_ context.Context, id int, fn func(context.Context) error) error { return invoke(shared, id, fn) })
		})
	}
}
