package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

// The required rules share rulePoints. The rest are for passing, so that no failure comes close to a pass.
const rulePoints, passPoints = 90, 10

// scorer turns what a survey saw into points. It looks only at behaviour: which rules
// broke and why, and how the named scenarios went under the plainest schedule.
type scorer struct {
	*survey
	// plain has the first run of each named scenario that ran to its end.
	plain []wire.FirstRun
	// dodged is the kata's work that no run showed.
	dodged []string
}

func (s *survey) score(kata catalog.Kata, verdict report.Verdict, checks []report.Check) (int, report.Scoring) {
	sc := scorer{survey: s}
	for _, tally := range s.tallies {
		if tally.First != nil && tally.First.Case.Source == wire.Named {
			sc.plain = append(sc.plain, *tally.First)
		}
	}
	if verdict != report.Pass {
		sc.dodged = sc.unshownWork()
	}

	var scoring report.Scoring
	for i, of := range allot(kata.Rules) {
		if checks[i].Required {
			share, why := 1.0, "" // a pass has all, even of no-races where there is no detector
			if verdict != report.Pass {
				share, why = sc.credit(checks[i])
			}
			part := report.ScorePart{Name: checks[i].Rule, Points: int(share * float64(of)), Of: of, Why: why}
			scoring.Parts = append(scoring.Parts, part)
		}
	}
	if len(sc.dodged) == 0 {
		chargeEachCauseOnce(scoring.Parts, checks)
	}
	passing := report.ScorePart{Name: "pass", Of: passPoints, Why: "only for a pass"}
	if verdict == report.Pass {
		passing.Points, passing.Why = passPoints, ""
	}
	scoring.Parts = append(scoring.Parts, passing)
	scoring.Unfinished, scoring.Note = sc.caveat(checks)

	total := 0
	for _, part := range scoring.Parts {
		total += part.Points
	}
	return total, scoring
}

// chargeEachCauseOnce gives back the points of a broken rule whose cause has already cost as many or more.
func chargeEachCauseOnce(parts []report.ScorePart, checks []report.Check) {
	type charge struct {
		*report.ScorePart
		check report.Check
		payer string
	}
	var charges []charge
	for i, part := range parts {
		check := checks[slices.IndexFunc(checks, func(c report.Check) bool { return c.Rule == part.Name })]
		if check.Status == report.Broken {
			charges = append(charges, charge{&parts[i], check, part.Name})
		}
	}
	slices.SortStableFunc(charges, func(a, b charge) int { return (b.Of - b.Points) - (a.Of - a.Points) })
	for i, c := range charges {
		sameCause := func(other charge) bool { return oneCause(c.check, other.check) }
		if j := slices.IndexFunc(charges[:i], sameCause); j >= 0 {
			charges[i].payer = charges[j].payer
			c.Points, c.Why = c.Of, "broken, but by the cause that "+charges[j].payer+" has paid for"
		}
	}
}

// oneCause is more ready than the report's Follows to join two failures: it is enough that they name one line.
func oneCause(a, b report.Check) bool {
	root := func(c report.Check) string { return cmp.Or(c.Follows, c.Rule) }
	// State that two values share is nearly always raced on too.
	sharedState := min(a.Rule, b.Rule) == wire.Isolated && max(a.Rule, b.Rule) == wire.NoRaces
	if root(a) == root(b) || sharedState {
		return true
	}
	return a.Explanation != nil && b.Explanation != nil &&
		slices.ContainsFunc(a.Explanation.Sites, func(site report.Site) bool {
			return slices.ContainsFunc(b.Explanation.Sites, func(other report.Site) bool {
				return site.File == other.File && site.Line == other.Line
			})
		})
}

// allot shares rulePoints among the required rules by the squares of their weights, in whole points.
func allot(rules []catalog.Rule) []int {
	squares, sum := make([]int, len(rules)), 0
	order := make([]int, len(rules))
	for i, rule := range rules {
		if order[i] = i; !rule.Stretch {
			squares[i] = rule.Weight * rule.Weight
			sum += squares[i]
		}
	}
	points, left := make([]int, len(rules)), rulePoints
	for i, square := range squares {
		points[i] = rulePoints * square / sum
		left -= points[i]
	}
	// What rounding leaves goes to the rules that lost most by it.
	remainder := func(i int) int { return rulePoints * squares[i] % sum }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainder(b), remainder(a)) })
	for _, i := range order[:left] {
		points[i]++
	}
	return points
}

func (sc scorer) unshownWork() []string {
	if sc.hello == nil {
		return []string{"began a run"}
	}
	return slices.DeleteFunc(slices.Clone(sc.hello.Work), func(did string) bool {
		return slices.ContainsFunc(sc.plain, func(run wire.FirstRun) bool {
			// A scenario that judges one rule alone may be driven in quite another way.
			return slices.Contains(run.Showed, did) && !purpose(sc.hello, run.Case).Alone
		})
	})
}

// credit is the share of its points that a rule earns, and why that is not simply all.
func (sc scorer) credit(check report.Check) (share float64, why string) {
	rule, dodged := check.Rule, len(sc.dodged) > 0
	switch {
	case check.Status == report.Held && (!dodged || rule == wire.BadArgs):
		return 1, ""
	case check.Status == report.Broken:
		// A bug that only a rare schedule or a corner shows costs less than one that every run does.
		kept := sc.count(rule, func(run wire.FirstRun) bool { return !slices.Contains(run.Broke, rule) })
		if kept == 0 || dodged || !sc.seenByChecks(rule) {
			return 0, "broken"
		}
		why = fmt.Sprintf("broken, but kept in a plain run of %d of its %d scenarios", kept, sc.written(rule))
		return sc.shareOf(rule, kept) / 2, why
	}
	right := sc.count(rule, func(run wire.FirstRun) bool { return len(run.Broke) == 0 && (run.Busy || !dodged) })
	switch {
	case right == 0 || dodged && !sc.seenByChecks(rule):
		return 0, "no run that did the work put it to the test"
	case dodged:
		why = fmt.Sprintf("half, for the %d of its %d scenarios that broke no other rule", right, sc.written(rule))
		return sc.shareOf(rule, right) / 2, why
	}
	return sc.shareOf(rule, right),
		fmt.Sprintf("skipped, but %d of its %d scenarios went right", right, sc.written(rule))
}

// seenByChecks reports whether an ordinary first run shows if the rule was kept. It does not show a leak, and
// a scenario that judges one rule alone hides what else went wrong, and is not run once that rule is broken.
func (sc scorer) seenByChecks(rule string) bool {
	alone := func(named wire.Purpose) bool { return named.For == rule && named.Alone }
	return rule != wire.NoLeaks && !slices.ContainsFunc(sc.hello.Named, alone)
}

// written counts the scenarios that were written for a rule.
func (sc scorer) written(rule string) (n int) {
	if sc.hello == nil {
		return 0
	}
	for _, named := range sc.hello.Named {
		if named.For == rule {
			n++
		}
	}
	return n
}

func (sc scorer) count(rule string, counts func(wire.FirstRun) bool) (n int) {
	for _, run := range sc.plain {
		if purpose(sc.hello, run.Case).For == rule && counts(run) {
			n++
		}
	}
	return n
}

// shareOf stays within 1 whatever a child has claimed.
func (sc scorer) shareOf(rule string, n int) float64 {
	return min(1, float64(n)/float64(sc.written(rule)))
}

func (sc scorer) caveat(checks []report.Check) (unfinished bool, note string) {
	skipped := slices.ContainsFunc(checks, func(c report.Check) bool {
		return c.Required && c.Status == report.Skipped && c.Rule != wire.NoRaces
	})
	stopped := slices.ContainsFunc(sc.broken(), func(rule string) bool { return sc.findings[rule].Cause.Fatal() })
	switch {
	case skipped && (sc.cutShort || stopped && len(sc.dodged) > 0):
		return true, "It could not finish the suite, so it cannot be judged further. " +
			"One slip can do that: read it before you discard it."
	case len(sc.dodged) > 0:
		return false, "It never " + strings.Join(sc.dodged, ", and never ") +
			", so the rules that it keeps earn at most half."
	}
	return false, ""
}
