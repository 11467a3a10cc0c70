package adaptive

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/kit"
)

var hints = map[string]string{
	"increase": "What starts a streak of successes, what ends it, and what bounds the result?",
	"decrease": "How is a throttle recognised, when may one be passed over, and what bounds the result?",
	"failures": "Which errors count as failures, what ends their streak, and what bounds the result?",
	"cancel": "A call whose fn never ran tells nothing about the server. " +
		"Which paths reach the code that counts outcomes?",
	"one-cut": "Did that call start before or after the last halving? Either way, a throttle ends both streaks.",
}

// checkRate charges a wrong Rate to a rule. wrong is the first mismatch with m, which has the required rules, or nil.
func (m model) checkRate(instants []instant, wrong *mismatch) (faults []*kit.Fault) {
	mismatchIf := func(o overlap, leavers kind) *mismatch {
		_, wrong := model{m.config, m.history, o, leavers}.follow(instants)
		return wrong
	}
	if wrong != nil {
		rule := ruleAt(instants, wrong)
		if mismatchIf(mayHalve, failure) == nil || mismatchIf(mayHalve, success) == nil {
			if !oneStreak(instants[:wrong.index+1]) {
				return nil // either rule may be to blame, and the cases try each alone
			}
			rule = "cancel"
		}
		if faults = append(faults, explain(rule, instants, wrong)); mismatchIf(doesNothing, noOutcome) != nil {
			return faults
		}
	}
	if slices.ContainsFunc(instants, func(now instant) bool { return now.has(throttle) }) {
		faults = append(faults, explain("one-cut", instants, mismatchIf(restartsStreaks, noOutcome)))
	}
	return faults
}

func (now instant) has(k kind) bool {
	return slices.ContainsFunc(now.outcomes, func(o outcome) bool { return o.kind == k })
}

// oneStreak reports whether all the calls that ran ended alike.
func oneStreak(instants []instant) bool {
	var outcomes []outcome
	for _, now := range instants {
		outcomes = append(outcomes, now.outcomes...)
	}
	return alike(slices.DeleteFunc(outcomes, func(o outcome) bool { return o.kind == noOutcome }))
}

// ruleAt names the rule for the outcomes that Rate failed to follow.
func ruleAt(instants []instant, wrong *mismatch) string {
	now := instants[wrong.index]
	switch {
	case wrong.index == 0 && now.rate > wrong.wanted[0]:
		return "increase"
	case now.has(success) && now.rate > instants[wrong.index-1].rate:
		return "increase"
	case now.has(throttle), wrong.index == 0:
		return "decrease"
	case now.has(failure):
		return "failures"
	case now.has(success):
		return "increase"
	}
	return "cancel"
}

func explain(rule string, instants []instant, wrong *mismatch) *kit.Fault {
	if wrong == nil {
		return nil
	}
	now := instants[wrong.index]
	var wanted []string
	for _, rate := range wrong.wanted[:min(len(wrong.wanted), 4)] {
		wanted = append(wanted, rate.Number())
	}
	facts := fmt.Sprintf("Rate was %s, not %s", wrong.seen.Number(), strings.Join(wanted, " or "))
	if wrong.index == 0 {
		return kit.Faultf(rule, "before any call, %s", facts).WithHint("The rate starts at Initial.")
	}
	f := kit.Faultf(rule, "after %s at %v, %s", now, now.at, facts).WithHint(hints[rule]).At(now.event)
	f.Lanes, f.Details = now.labels, table(instants[1:wrong.index+1])
	return f
}

// String counts the instant's outcomes, as in "1 throttle and 2 failures".
func (now instant) String() string {
	names := [...][2]string{
		noOutcome: {"call that never ran", "calls that never ran"},
		success:   {"success", "successes"}, throttle: {"throttle", "throttles"}, failure: {"failure", "failures"},
	}
	var counts [len(names)]int
	for _, o := range now.outcomes {
		counts[o.kind]++
	}
	var parts []string
	for k, n := range counts {
		if n == 1 {
			parts = append(parts, "a "+names[k][0])
		} else if n > 1 {
			parts = append(parts, fmt.Sprint(n, " ", names[k][1]))
		}
	}
	return strings.Join(parts, " and ")
}

// table lists the latest outcomes and the rate after them, with like ones at one rate in a single row.
func table(instants []instant) []string {
	const mostRows = 6
	var rows []instant
	for _, now := range instants {
		n := len(rows) - 1
		if n >= 0 && same(rows[n].rate, now.rate) && alike(slices.Concat(rows[n].outcomes, now.outcomes)) {
			now.outcomes, rows = slices.Concat(rows[n].outcomes, now.outcomes), rows[:n]
		}
		rows = append(rows, now)
	}
	lines := []string{fmt.Sprintf("%-12s %-12s %s", "by", "Rate", "after")}
	for _, row := range rows[max(0, len(rows)-mostRows):] {
		lines = append(lines, fmt.Sprintf("%-12s %-12s %.48s", kit.Clock(row.at), row.rate.Number(), row))
	}
	return lines
}

func alike(outcomes []outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.kind != outcomes[0].kind })
}
