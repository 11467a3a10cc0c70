package engine

import (
	"slices"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/wire"
)

// rootCauses maps each of the broken rules that follows from another to the rule at the start of that chain.
// A stretch rule is never a cause, since the required ones do not depend on it.
func rootCauses(kata catalog.Kata, rules []string, evidences []evidence) map[string]string {
	causes := map[string]string{}
	root := func(rule string) string {
		for causes[rule] != "" {
			rule = causes[rule]
		}
		return rule
	}
	// From the last, so that of two that break together, the one that the kata lists first leads.
	for i, effect := range slices.Backward(evidences) {
		for j, cause := range evidences {
			if !kata.IsStretch(rules[j]) && root(rules[j]) != rules[i] && effect.followsFrom(cause) {
				causes[rules[i]] = rules[j]
				break
			}
		}
	}
	for rule := range causes {
		causes[rule] = root(rule)
	}
	return causes
}

// followsFrom holds if even e's smallest run breaks the other rule first, or if both need a pre-emption at one line.
// A race has no time, and is found in runs that it does no harm to, so it is neither a cause nor an effect.
func (e evidence) followsFrom(cause evidence) bool {
	if !e.recurred || !cause.recurred || e.Cause == wire.Race || cause.Cause == wire.Race {
		return false
	}
	if there, ok := e.alsoBreaks(cause); ok {
		_, mutual := cause.alsoBreaks(e)
		switch {
		case there.From != e.From:
			return there.From < e.From
		case mutual && there.Step != e.Step && there.Step > 0 && e.Step > 0:
			return there.Step < e.Step
		}
		return !mutual || cause.Cause <= e.Cause
	}
	if _, reversed := cause.alsoBreaks(e); reversed || cause.Cause > e.Cause {
		return false
	}
	return slices.ContainsFunc(e.Trial.Schedule.Deviations, func(d wire.Deviation) bool {
		return d.Point != wire.NoPoint && d.Choice != wire.OnWaking &&
			slices.ContainsFunc(cause.Trial.Schedule.Deviations, func(other wire.Deviation) bool {
				return other.Site == d.Site
			})
	})
}

func (e evidence) alsoBreaks(other evidence) (finding, bool) {
	i := slices.IndexFunc(e.alongside, func(f finding) bool { return f.Rule == other.Rule })
	if i < 0 {
		return finding{}, false
	}
	return e.alongside[i], true
}
