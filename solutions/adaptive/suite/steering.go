package adaptive

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

var hints = map[string]string{
	"increase": "What starts a streak of successes, what ends it, and what bounds the result?",
	"decrease": "How is a throttle recognised, when may one be passed over, and what bounds the result?",
	"failures": "Which errors count as failures, what ends their streak, and what bounds the result?",
	"cancel":   "A call whose fn never ran tells nothing about the server. Which paths reach the code that counts outcomes?",
	"one-cut":  "Did that call start before or after the last halving? Either way, a throttle ends both streaks.",
}

// judgeSteering charges a wrong Rate to a rule. wrong is the first mismatch with the required rules, or nil.
func judgeSteering(required model, instants []instant, wrong *mismatch) map[string]*sim.Violation {
	explainedBy := func(m model) bool { _, wrong := m.follow(instants); return wrong == nil }
	broken := map[string]*sim.Violation{}
	if wrong != nil {
		rule := ruleAt(instants, wrong)
		if explainedBy(model{config: required.config, leavers: failure}) || explainedBy(model{config: required.config, leavers: success}) {
			if !oneStreak(instants[:wrong.index+1]) {
				return nil // either rule may be to blame, and named scenarios try each alone
			}
			rule = "cancel"
		}
		broken[rule] = explain(instants, wrong, hints[rule])
		if !explainedBy(model{config: required.config, overlap: doesNothing}) {
			return broken
		}
	}
	if !slices.ContainsFunc(instants, func(now instant) bool { return now.has(throttle) }) {
		return broken
	}
	if _, wrong := (model{config: required.config, overlap: restartsStreaks}).follow(instants); wrong != nil {
		broken["one-cut"] = explain(instants, wrong, hints["one-cut"])
	}
	return broken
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

func explain(instants []instant, wrong *mismatch, hint string) *sim.Violation {
	now := instants[wrong.index]
	var wanted []string
	for _, rate := range wrong.wanted[:min(len(wrong.wanted), 4)] {
		wanted = append(wanted, rate.Number())
	}
	facts := fmt.Sprintf("Rate was %s, not %s", wrong.seen.Number(), strings.Join(wanted, " or "))
	if wrong.index == 0 {
		return &sim.Violation{Message: "before any call, " + facts, Hint: "The rate starts at Initial."}
	}
	return &sim.Violation{
		Message: fmt.Sprintf("after %s at %s, %s", now.tell(), timeline.Clock(now.at), facts),
		Hint:    hint, From: now.at, To: now.at, Lanes: now.labels, Event: now.event,
		Details: table(instants[1 : wrong.index+1]),
	}
}

// tell words the instant's outcomes, as in "1 throttle and 2 failures".
func (now instant) tell() string {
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
		if n := len(rows) - 1; n >= 0 && same(rows[n].rate, now.rate) && alike(slices.Concat(rows[n].outcomes, now.outcomes)) {
			now.outcomes, rows = slices.Concat(rows[n].outcomes, now.outcomes), rows[:n]
		}
		rows = append(rows, now)
	}
	lines := []string{fmt.Sprintf("%-12s %-12s %s", "by", "Rate", "after")}
	for _, row := range rows[max(0, len(rows)-mostRows):] {
		lines = append(lines, fmt.Sprintf("%-12s %-12s %.48s", timeline.Clock(row.at), row.rate.Number(), row.tell()))
	}
	return lines
}

func alike(outcomes []outcome) bool {
	return !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.kind != outcomes[0].kind })
}
