package engine

import (
	"context"
	"slices"

	"example.com/inflight/grader/internal/wire"
)

// settlePairs decides what failures of two overlapping instances mean. They
// break isolated if each scenario passes alone, as the first run of a process.
// It returns the rules that failed only on state left by earlier runs.
func (p *Program) settlePairs(ctx context.Context, s *survey) (tainted []string, err error) {
	for _, f := range s.pairs {
		shared := f.Cause == wire.Leftover
		_, known := s.findings[wire.Isolated]
		if !shared && len(p.child.Globals) > 0 && f.Cause != wire.Race && !known {
			c := f.Trial.Case
			first, second := wire.Trial{Case: wire.Case{Index: c.Index}}, wire.Trial{Case: wire.Case{Index: c.Other}}
			alone, err := p.failsAfresh(ctx, f.Rule, first, second)
			if err != nil {
				return nil, err
			}
			if shared = !alone; shared {
				s.findings[wire.Isolated] = f
				continue
			}
		}
		s.add(f)
	}
	if _, broken := s.findings[wire.Isolated]; !broken {
		return nil, nil
	}
	for _, rule := range s.broken() {
		f := s.findings[rule]
		if rule == wire.Isolated || f.Cause == wire.Race || f.Trial == nil {
			continue
		}
		alone := false
		if f.Trial.Case.Source != wire.Pair {
			if alone, err = p.failsAfresh(ctx, rule, *f.Trial); err != nil {
				return nil, err
			}
		}
		if !alone {
			delete(s.findings, rule)
			tainted = append(tainted, rule)
		}
	}
	return tainted, nil
}

// failsAfresh reports whether any of the trials breaks the rule in a process of its own.
func (p *Program) failsAfresh(ctx context.Context, rule string, trials ...wire.Trial) (bool, error) {
	for _, trial := range trials {
		t, err := p.launch(ctx, wire.Request{Replay: &trial, ReducedLimits: true, IgnoreRaces: true})
		if err != nil || slices.ContainsFunc(t.findings, func(f finding) bool { return f.Rule == rule }) {
			return true, err
		}
	}
	return false, nil
}
