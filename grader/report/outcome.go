package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/internal/english"
)

// outcome is how a check is shown, in every format.
type outcome string

const (
	held    outcome = "held"
	broken  outcome = "broken" // and so the verdict is Fail
	missed  outcome = "missed" // a stretch rule that decides nothing
	skipped outcome = "skipped"
	// derived is broken as a table marks it, when another rule's failure is the cause.
	derived outcome = "derived"
)

// cell is the outcome that a table of submissions shows, where one bug should not look like several.
func (r Result) cell(c Check) outcome {
	if o := r.outcome(c); o != broken || c.Follows == "" {
		return o
	}
	return derived
}

func (r Result) outcome(c Check) outcome {
	switch {
	case c.Status == Held:
		return held
	case c.Status != Broken:
		return skipped
	case c.Required || r.Strict:
		return broken
	}
	return missed
}

// checksThat lists the checks with an outcome, in the kata's order.
func (r Result) checksThat(o outcome) []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return r.outcome(c) != o })
}

// clearestFirst orders the broken rules for a reader who may see only one in
// full: those that name a line come first, then the simplest scenario, which
// is usually the nearest to the mistake. A cause comes before what follows from it.
func (r Result) clearestFirst() []Check {
	obscurity := func(c Check) (rank, length int) {
		switch e := c.Explanation; {
		case e == nil:
			return 2, 0
		case len(e.Sites) == 0 && e.Interleaving == nil:
			return 1, len(e.Scenario)
		default:
			return 0, len(e.Scenario)
		}
	}
	checks := r.checksThat(broken)
	slices.SortStableFunc(checks, func(a, b Check) int {
		rankA, lengthA := obscurity(a)
		rankB, lengthB := obscurity(b)
		return cmp.Or(rankA-rankB, lengthA-lengthB)
	})
	return causesFirst(checks)
}

func (r Result) check(rule string) (Check, bool) {
	for _, c := range r.Checks {
		if c.Rule == rule {
			return c, true
		}
	}
	return Check{}, false
}

// judged reports whether the checks say anything about the submission's own work.
func (r Result) judged() bool { return (r.Verdict == Pass || r.Verdict == Fail) && !r.Untouched }

// tally counts the required rules, or the stretch rules, and those of them that held.
func (r Result) tally(required bool) (kept, total int) {
	for _, c := range r.Checks {
		if c.Required == required {
			total++
			if c.Status == Held {
				kept++
			}
		}
	}
	return kept, total
}

// skip is the rules that went unchecked for one reason.
type skip struct {
	Rules  []string
	Reason string
}

func (r Result) skips() []skip {
	var skips []skip
	for _, c := range r.checksThat(skipped) {
		i := slices.IndexFunc(skips, func(s skip) bool { return s.Reason == c.Message })
		if i < 0 {
			i, skips = len(skips), append(skips, skip{Reason: c.Message})
		}
		skips[i].Rules = append(skips[i].Rules, c.Rule)
	}
	return skips
}

func ruleNames(checks []Check) []string {
	var names []string
	for _, c := range checks {
		names = append(names, c.Rule)
	}
	return names
}

// rules lists one check for each rule that any result has, in order of appearance.
func (r Report) rules() []Check {
	var rules []Check
	for _, result := range r.Results {
		for _, c := range result.Checks {
			if !slices.ContainsFunc(rules, func(seen Check) bool { return seen.Rule == c.Rule }) {
				rules = append(rules, c)
			}
		}
	}
	return rules
}

// byKata splits the report, because only results for one kata share columns.
func (r Report) byKata() []Report {
	var parts []Report
	for _, result := range r.Results {
		i := slices.IndexFunc(parts, func(p Report) bool { return p.Results[0].Kata == result.Kata })
		if i < 0 {
			i, parts = len(parts), append(parts, New())
		}
		parts[i].Results = append(parts[i].Results, result)
	}
	return parts
}

// totals describes the count of each verdict: "5 submissions: 3 pass, 2 fail".
func (r Report) totals() string {
	counts := map[Verdict]int{}
	for _, result := range r.Results {
		counts[result.Verdict]++
	}
	var parts []string
	for _, v := range []Verdict{Pass, Fail, Invalid, Error} {
		if counts[v] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[v], v))
		}
	}
	return strings.TrimSuffix(english.Count(len(r.Results), "submission")+": "+strings.Join(parts, ", "), ": ")
}

// shortNames drops the folder that every submission shares, which tells none apart.
func (r Report) shortNames() (folder string, names []string) {
	for i, result := range r.Results {
		name := strings.TrimRight(result.Submission, `/\`)
		if i == 0 {
			folder = parent(name)
		}
		for !strings.HasPrefix(name, folder) {
			folder = parent(folder[:len(folder)-1])
		}
	}
	for _, result := range r.Results {
		names = append(names, result.Submission[len(folder):])
	}
	return folder, names
}

// parent keeps path up to its last separator, of either kind.
func parent(path string) string { return path[:strings.LastIndexAny(path, `/\`)+1] }

// recurrence says why a failure did not come back in its replay, or nothing if it did.
func (e Explanation) recurrence() string {
	if e.Recurred >= e.Reruns {
		return ""
	}
	return "it did not come back in a replay, so it needs more than this schedule: " +
		"state left by earlier runs, a map keyed by pointers, or real randomness"
}
