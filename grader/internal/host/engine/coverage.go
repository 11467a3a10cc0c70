package engine

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

// untested says why a rule with no finding cannot be said to hold. It is empty if the rule was put to the test.
func (s *survey) untested(kata catalog.Kata, rule string) string {
	required := func(name string) bool { return !kata.IsStretch(name) }
	spoilt := func(run wire.FirstRun) bool { return slices.ContainsFunc(run.Broke, required) }
	runs, missing := s.firstRunsFor(rule)
	if len(runs) == 0 || missing {
		return s.stoppedBy() + " stopped the suite first"
	}
	if slices.ContainsFunc(runs, func(run wire.FirstRun) bool { return run.Engaged || run.Busy && !spoilt(run) }) {
		return ""
	}
	// Some rules rightly need no work.
	// But a scenario that judges one rule alone cannot show what else went wrong in it.
	blind := rule != wire.BadArgs && purpose(s.hello, runs[0].Case).Alone && slices.ContainsFunc(s.broken(), required)
	if blind || slices.ContainsFunc(runs, spoilt) {
		return "not put to the test, since its scenarios break other rules"
	}
	return ""
}

// stoppedBy names the failure that kept scenarios from finishing.
func (s *survey) stoppedBy() string {
	for _, rule := range []string{wire.Terminates, wire.Isolated, wire.NoLeaks} {
		if _, broken := s.findings[rule]; broken {
			return "the failure of " + rule
		}
	}
	return "another failure"
}

// firstRunsFor lists the finished runs of the scenarios that were written for a rule,
// and says whether any is missing for a worse reason than being slow.
func (s *survey) firstRunsFor(rule string) (runs []wire.FirstRun, missing bool) {
	universal := rule == wire.NoRaces || rule == wire.Terminates
	aimed := 0
	for _, tally := range s.tallies {
		run := tally.First
		if run == nil {
			continue
		}
		named := purpose(s.hello, run.Case)
		if named.For == rule {
			aimed++
		}
		ordinary := run.Case.Source == wire.Named && !named.Alone
		paired := run.Case.Source == wire.Pair && rule == wire.Isolated
		if named.For == rule || paired || ordinary && (universal || rule == wire.NoLeaks) {
			runs = append(runs, *run)
		}
	}
	if s.hello != nil && !universal {
		for i, named := range s.hello.Named {
			if named.For == rule && !slices.Contains(s.tooSlow, i) {
				aimed--
			}
		}
	}
	return runs, aimed < 0
}

func (s *survey) coverage() (c report.Coverage) {
	for _, tally := range s.tallies {
		c.Scenarios += tally.Scenarios
		c.Plain += tally.Runs[wire.Plain]
		c.OneDeviation += tally.Runs[wire.OneDeviation]
		c.TwoDeviations += tally.Runs[wire.TwoDeviations]
		c.Random += tally.Runs[wire.SameLine] + tally.Runs[wire.Priority] + tally.Runs[wire.Random]
		c.Reduced = c.Reduced || tally.Reduced
		if tally.Exhausted {
			c.Exhausted++
		}
	}
	c.SetAside = len(s.setAside())
	if s.hello != nil {
		for _, named := range s.hello.Named {
			// A stretch rule that is broken already needs no more searching.
			if _, broken := s.findings[named.For]; named.Ties && !(named.Alone && broken) {
				c.Ties++
			}
		}
	}
	c.Exhausted = min(c.Exhausted, c.Ties)
	return c
}

func (s *survey) setAside() (scenarios []string) {
	for _, tally := range s.tallies {
		if tally.SetAside != "" && !slices.Contains(scenarios, tally.SetAside) {
			scenarios = append(scenarios, tally.SetAside)
		}
	}
	return scenarios
}

// notes are the caveats of a search that was less than whole.
func (s *survey) notes() []string {
	switch scenarios := s.setAside(); len(scenarios) {
	case 0:
		return nil
	case 1:
		return []string{"The solution took too many steps to finish one scenario, which was not judged: " +
			scenarios[0] + "."}
	default:
		const text = "The solution took too many steps to finish %d scenarios, which were not judged, such as: %s."
		return []string{fmt.Sprintf(text, len(scenarios), scenarios[0])}
	}
}
