package engine

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/inflight/grader/internal/wire"
)

const (
	// shrinkSteps is divided among a submission's failures. Past its share, one is shown as it stands.
	shrinkSteps = 80 << 20
	// A failure that ends its process needs a new one for each simplification. One that runs away gets fewer.
	shrinkChildren, runawayChildren = 24, 4
	// So many failures are looked into at once.
	investigators = 2
)

// evidence is a finding at its simplest, and what a replay of it in a new process showed.
type evidence struct {
	finding
	replayed, recurred bool
	trace              *wire.Trace
	// alongside is all else that the replay broke.
	alongside []finding
}

// investigateAll returns the evidence for each of the rules.
func (p *Program) investigateAll(ctx context.Context, rules []string, findings map[string]finding) ([]evidence, error) {
	all := make([]evidence, len(rules))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(investigators)
	for i, rule := range rules {
		group.Go(func() (err error) {
			all[i], err = p.investigate(ctx, findings[rule], shrinkSteps/max(2, len(rules)))
			return err
		})
	}
	return all, group.Wait()
}

func (p *Program) investigate(ctx context.Context, f finding, steps int) (evidence, error) {
	if f.Trial == nil {
		return evidence{finding: f}, nil // it happened as the package initialised, so no scenario has a part in it
	}
	smallest, err := p.shrink(ctx, f, steps)
	if err != nil {
		return evidence{}, err
	}
	e, err := p.confirm(ctx, smallest)
	if err != nil || e.recurred || len(p.child.Globals) == 0 {
		return e, err
	}
	// Shrinking plays many runs in one process, so it may have leant on what one of them left behind.
	for _, other := range []finding{smallest.twice(), f, f.twice()} {
		if again, err := p.confirm(ctx, other); err != nil || again.recurred {
			return again, err
		}
	}
	return e, nil
}

func (f finding) twice() finding {
	trial := *f.Trial
	trial.Twice, f.Trial = true, &trial
	return f
}

// shrink finds the fewest deviations and the smallest scenario that fail as f did.
func (p *Program) shrink(ctx context.Context, f finding, steps int) (finding, error) {
	if f.Cause == wire.Leftover {
		f = f.twice()
	}
	children := shrinkChildren
	if f.ranAway() {
		children = runawayChildren
	}
	request := wire.Shrink{Best: *f.Trial, Rule: f.Rule, Cause: f.Cause, Steps: steps}
	for ; children > 0 && request.Steps > 0; children-- {
		t, err := p.launch(ctx, wire.Request{
			Shrink: &request, ReducedLimits: f.ranAway(), IgnoreRaces: f.Cause != wire.Race,
		})
		if err != nil {
			return f, err
		}
		request.From, request.Steps = t.last().Unit+1, request.Steps-t.steps()
		for _, smaller := range t.findings {
			if smaller.Rule == f.Rule && smaller.Cause == f.Cause && smaller.Trial != nil {
				f, request.Best = smaller, *smaller.Trial
				if smaller.parts == len(t.begun) {
					request.From = 0
				}
			}
		}
		if t.end == wire.Finished || len(t.begun) == 0 {
			break
		}
	}
	return f, nil
}

// confirm replays a finding in a new process, step by step.
func (p *Program) confirm(ctx context.Context, f finding) (evidence, error) {
	t, err := p.launch(ctx, wire.Request{
		Replay: f.Trial, ReducedLimits: f.ranAway(), IgnoreRaces: f.Cause != wire.Race,
	})
	e := evidence{finding: f, replayed: true}
	// With its limits cut, runaway code may reach a different one first.
	i := slices.IndexFunc(t.findings, func(again finding) bool {
		return again.Rule == f.Rule && again.Trial != nil && (again.Cause == f.Cause || again.ranAway() && f.ranAway())
	})
	if i >= 0 {
		e.recurred, e.trace = true, t.trace
		if again := t.findings[i]; again.Cause == f.Cause {
			e.finding = again
		}
		e.alongside = slices.Delete(t.findings, i, i+1)
	}
	return e, err
}
