package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/inflight/grader/internal/wire"
)

const (
	// Each death costs a new process. Once the verdict is lost, a worker gets this many.
	maxRestarts = 12
	// It gets fewer if they take long, as when each run leaks thousands of goroutines.
	fewRestarts, costlySteps = 4, 12 << 20
	// A submission that is too slow for this many scenarios cannot be judged.
	maxAbandoned = 60

	// thoroughEffort is how many times further a thorough search goes. Its
	// children are replaced every few units, which is when progress is reported.
	thoroughEffort, thoroughUnits = 20, 4
)

// survey is what the search of a whole suite found.
type survey struct {
	hello    *wire.Hello
	tallies  []wire.Tally
	findings map[string]finding // each rule's first, outside pairs
	pairs    []finding          // from runs of two instances at once
	tooSlow  []int              // named scenarios that were set aside
	cutShort bool
}

func (s *survey) broken() []string { return slices.Sorted(maps.Keys(s.findings)) }

func (s *survey) brokeAny(rules []string) bool {
	return slices.ContainsFunc(rules, func(rule string) bool { return s.findings[rule].Rule != "" })
}

// errFoundEnough stops the other workers, for a tool that asks only whether a rule breaks.
var errFoundEnough = errors.New("the rule is broken")

// survey runs the workers side by side.
// None hears of the others, so what they find does not depend on which is faster.
func (p *Program) survey(ctx context.Context, opts Options) (*survey, error) {
	request := wire.Survey{Seed: opts.Seed, Effort: 1, Without: opts.Without, PairsFirst: len(p.child.Globals) > 0}
	if opts.Thorough {
		request.Effort, request.Units = thoroughEffort, thoroughUnits
	}
	for _, text := range opts.First {
		if t, err := parseToken(p.kata, text); err == nil {
			trial, _ := p.locate(t.trial) // the scenario is worth trying even if its lines have gone
			request.First = append(request.First, wire.Earlier{Trial: trial, Checksum: t.checksum})
		}
	}
	var deciding []string
	for _, rule := range p.kata.Rules {
		if opts.decides(rule) {
			deciding = append(deciding, rule.Name)
			if opts.StopAtFirst || opts.StopAt == rule.Name {
				request.StopAt = append(request.StopAt, rule.Name)
			}
		}
	}

	var shares [wire.Workers]*survey
	var reached [wire.Workers]int
	var reporting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for n := range shares {
		w := &worker{Program: p, request: request, deciding: deciding, progress: func(unit, units int) {
			reporting.Lock()
			defer reporting.Unlock()
			if reached[n] = unit; opts.Searched != nil {
				opts.Searched(slices.Min(reached[:]), units)
			}
		}}
		w.request.Worker, shares[n] = n, &w.survey
		group.Go(func() error {
			err := w.run(ctx)
			// With shared state, a finding may yet turn out to belong to isolated, so the others must finish.
			if err == nil && w.brokeAny(request.StopAt) && len(p.child.Globals) == 0 {
				return errFoundEnough
			}
			return err
		})
	}
	if err := group.Wait(); err != nil && err != errFoundEnough {
		return nil, err
	}
	return merge(shares[:]), nil
}

// merge keeps each rule's earliest finding, since the simplest scenarios come first.
func merge(shares []*survey) *survey {
	all := &survey{findings: map[string]finding{}}
	var findings []finding
	for _, share := range shares {
		all.hello, all.cutShort = cmp.Or(all.hello, share.hello), all.cutShort || share.cutShort
		all.tallies, all.pairs = append(all.tallies, share.tallies...), append(all.pairs, share.pairs...)
		all.tooSlow = append(all.tooSlow, share.tooSlow...)
		for _, rule := range share.broken() {
			findings = append(findings, share.findings[rule])
		}
	}
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.unit, b.unit) })
	for _, f := range findings {
		all.add(f)
	}
	return all
}

// worker sees one share of a survey through, in as many children as it takes.
type worker struct {
	*Program
	survey
	request  wire.Survey
	deciding []string
	progress func(unit, units int)

	restarts, stepsSinceLost, abandoned int
	ranAway                             bool
}

func (w *worker) run(ctx context.Context) error {
	w.findings = map[string]finding{}
	for {
		raced := w.brokeAny([]string{wire.NoRaces}) ||
			slices.ContainsFunc(w.pairs, func(f finding) bool { return f.Cause == wire.Race })
		t, err := w.launch(ctx, wire.Request{Survey: &w.request, ReducedLimits: w.ranAway, IgnoreRaces: raced})
		if err != nil {
			return err
		}
		if err := w.checkRules(t); err != nil {
			return err
		}
		w.absorb(t)
		switch {
		case t.end == wire.Finished && t.hello != nil:
			w.progress(t.hello.Units, t.hello.Units)
			return nil
		case t.hello == nil || len(t.begun) == 0 || w.givesUp():
			w.cutShort = true
			return nil
		case t.last().Unit < w.request.From:
			return errors.New("the suite's results are out of order")
		}
		w.request.From, w.request.Broken = t.last().Unit+1, w.broken()
		w.progress(w.request.From, t.hello.Units)
	}
}

func (w *worker) givesUp() bool {
	most := maxRestarts
	if w.ranAway || w.stepsSinceLost > costlySteps {
		most = fewRestarts
	}
	return w.brokeAny(w.request.StopAt) || w.abandoned >= maxAbandoned || w.restarts >= most
}

func (w *worker) absorb(t transcript) {
	w.hello, w.tallies = cmp.Or(w.hello, t.hello), append(w.tallies, t.tallies...)
	for _, f := range t.findings {
		w.ranAway = w.ranAway || f.ranAway() && slices.Contains(w.deciding, f.Rule)
		if f.Trial != nil && f.Trial.Case.Source == wire.Pair {
			w.pairs = append(w.pairs, f)
		} else {
			w.add(f)
		}
	}
	if t.end == wire.Abandoned {
		w.abandoned++
	}
	planned := t.end == wire.Restart && len(t.begun) == w.request.Units
	if !planned && w.brokeAny(w.deciding) {
		w.restarts++
		w.stepsSinceLost += t.steps()
	}
	if last := t.lastTrial; last != nil && (t.end == wire.Died || t.end == wire.Abandoned) {
		w.request.SkipPairs = w.request.SkipPairs || t.end == wire.Died && last.Case.Source == wire.Pair
		if last.Case.Source == wire.Named {
			w.request.Dead = append(w.request.Dead, last.Case.Index)
			if t.end == wire.Abandoned {
				w.tooSlow = append(w.tooSlow, last.Case.Index)
			}
		}
	}
}

// ranAway reports a failure that uses up a whole limit each time that it is run.
func (f finding) ranAway() bool {
	return f.Cause == wire.Spin || f.Cause == wire.Runaway || f.Cause == wire.Outside ||
		f.Cause.Fatal() && f.Trial == nil
}

// add keeps a rule's first finding. A scenario that judges only one rule is not
// allowed to charge it with a mishap that happens in ordinary scenarios too.
func (s *survey) add(f finding) {
	general := ""
	switch {
	case f.Cause == wire.Leak:
		general = wire.NoLeaks
	case f.Cause.Fatal() && f.Cause != wire.Leftover:
		general = wire.Terminates
	}
	if known, ok := s.findings[general]; ok && known.Cause == f.Cause {
		return
	}
	if _, ok := s.findings[f.Rule]; !ok {
		s.findings[f.Rule] = f
	}
}
