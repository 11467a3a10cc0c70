package round

import (
	"cmp"
	"slices"

	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/practice/history"
)

// Failures lists the broken rules that decide a result, in the order in which to mend them:
// causes before their effects, and then the simplest scenario first.
func Failures(result report.Result) []report.Check {
	failures := slices.DeleteFunc(slices.Clone(result.Checks), func(c report.Check) bool {
		return c.Status != report.Broken || !decides(result, c) || result.Untouched
	})
	scenario := func(c report.Check) int { return len(cmp.Or(c.Explanation, &report.Explanation{}).Scenario) }
	slices.SortStableFunc(failures, func(a, b report.Check) int {
		return cmp.Or(cmp.Compare(a.Follows, b.Follows), scenario(a)-scenario(b))
	})
	return failures
}

func decides(result report.Result, c report.Check) bool { return c.Required || result.Strict }

// broken lists the rules that the learner's code broke: those that decide, or else the others.
func broken(result report.Result, deciding bool) []string {
	var rules []string
	for _, check := range result.Checks {
		if check.Status == report.Broken && decides(result, check) == deciding && !result.Untouched {
			rules = append(rules, check.Rule)
		}
	}
	return rules
}

func findings(result report.Result) map[string]history.Finding {
	found := map[string]history.Finding{}
	for _, check := range Failures(result) {
		if check.Follows != "" {
			found[check.Rule] = history.Follows
		} else if neededPause(check) {
			found[check.Rule] = history.ByPause
		}
	}
	return found
}

func neededPause(c report.Check) bool {
	return c.Explanation != nil && c.Explanation.Interleaving != nil &&
		slices.ContainsFunc(c.Explanation.Interleaving.Rows, func(row timeline.Row) bool {
			return row.Kind == timeline.Paused && row.Line > 0
		})
}

// replays lists the tokens of a result's failures.
func replays(result report.Result) []string {
	var tokens []string
	for _, check := range result.Checks {
		if check.Replay != "" {
			tokens = append(tokens, check.Replay)
		}
	}
	return tokens
}
