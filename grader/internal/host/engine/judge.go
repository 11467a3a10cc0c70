package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

// Options adjust a judgement; see grader.Options.
type Options struct {
	Seed     uint64
	Strict   bool
	Thorough bool
	First    []string
	Searched func(done, total int)

	// The rest are for measuring the grader itself.
	Without      []wire.Strategy
	NoExplaining bool
	// StopAtFirst ends the survey once the verdict is lost, and StopAt once that rule is broken.
	StopAtFirst bool
	StopAt      string
}

func (o Options) decides(rule catalog.Rule) bool { return o.Strict || !rule.Stretch }

// Judgement is the outcome for a submission that could be run.
type Judgement struct {
	Verdict  report.Verdict
	Score    int
	Scoring  report.Scoring
	Checks   []report.Check
	Runs     int
	Coverage report.Coverage
	Notes    []string
}

// Unjudged is the checks of a submission that never ran.
func Unjudged(kata catalog.Kata) []report.Check {
	checks := make([]report.Check, len(kata.Rules))
	for i, rule := range kata.Rules {
		checks[i] = report.Check{
			Rule: rule.Name, Required: !rule.Stretch, Status: report.Skipped, Message: "nothing was run",
		}
	}
	return checks
}

// Judge runs the suite. It scores the kata's fixed list of rules, so a rule
// that no child vouched for is never a pass.
func (p *Program) Judge(ctx context.Context, opts Options) (Judgement, error) {
	s, err := p.survey(ctx, opts)
	if err != nil {
		return Judgement{}, err
	}
	tainted, err := p.settlePairs(ctx, s)
	if err != nil {
		return Judgement{}, err
	}
	var investigated []string
	for _, rule := range p.kata.Rules {
		if _, broken := s.findings[rule.Name]; broken && opts.decides(rule) && !opts.NoExplaining {
			investigated = append(investigated, rule.Name)
		}
	}
	evidences, err := p.investigateAll(ctx, investigated, s.findings)
	if err != nil {
		return Judgement{}, err
	}
	causes := rootCauses(p.kata, investigated, evidences)

	c := s.coverage()
	j := Judgement{
		Verdict: report.Pass, Checks: Unjudged(p.kata), Coverage: c, Notes: s.notes(),
		Runs: c.Plain + c.OneDeviation + c.TwoDeviations + c.Random,
	}
	var unjudged []string
	for i, rule := range p.kata.Rules {
		check := &j.Checks[i]
		f, broken := s.findings[rule.Name]
		switch {
		case broken:
			shown := evidence{finding: f}
			if n := slices.Index(investigated, rule.Name); n >= 0 {
				shown = evidences[n]
			}
			message, explanation, err := p.explain(rule.Name, shown)
			if err != nil {
				return Judgement{}, err
			}
			check.Status, check.Message, check.Ask = report.Broken, message, rule.Ask
			check.Follows, check.Replay = causes[rule.Name], p.tokenFor(i, shown.finding).format(p.kata)
			if opts.decides(rule) {
				j.Verdict, check.Explanation = report.Fail, explanation
			} else if t := explanation.Timeline; t != nil && t.Fault != nil || f.Cause == wire.Hang {
				check.Message += "; in: " + explanation.Scenario // there is no explanation to say who the actors are
			}
		case rule.Name == wire.NoRaces && p.noRace != "":
			check.Message = p.noRace
		case slices.Contains(tainted, rule.Name):
			check.Message = "cannot be judged while state is shared"
		default:
			if check.Message = s.untested(p.kata, rule.Name); check.Message == "" {
				check.Status = report.Held
			} else if opts.decides(rule) {
				unjudged = append(unjudged, rule.Name)
			}
		}
	}
	switch {
	case j.Verdict == report.Fail:
	case s.cutShort || len(unjudged) > 0 && c.SetAside > 0:
		return Judgement{}, errors.New("the solution broke no rule, but takes too many steps " +
			"for the suite to finish; wait on events, not by polling")
	case len(unjudged) > 0:
		return Judgement{}, errors.New("the suite could not judge " + strings.Join(unjudged, ", "))
	}
	j.Score, j.Scoring = s.score(p.kata, j.Verdict, j.Checks)
	return j, nil
}
