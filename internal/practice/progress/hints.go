package progress

import (
	"slices"

	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/teaching"
)

// Hint is one hint that was given.
type Hint struct {
	// Step is how far the kata's own hints had been given by then, from 1.
	Step int
	// Rule is the failing rule that it spoke to, if any.
	Rule string
}

// Hints are hints in the order of giving.
type Hints []Hint

// With adds a record's hint, unless it has been given already. It leaves h as it is.
func (h Hints) With(record history.Record) Hints {
	hint := Hint{Step: record.Hint, Rule: record.Rule}
	if record.Reveal || slices.Contains(h, hint) {
		return h
	}
	return append(slices.Clip(h), hint)
}

// Steps is how many of the kata's own hints have been given.
func (h Hints) Steps() (steps int) {
	for _, hint := range h {
		steps = max(steps, hint.Step)
	}
	return steps
}

// Next returns the record of the next hint, unless there is none left. The hint on the rule that is failing comes
// before the kata's own, of which there are total. The first of all always brings the kata's nudge with it.
func (h Hints) Next(total int, failing teaching.Rule) (history.Record, bool) {
	given := slices.ContainsFunc(h, func(hint Hint) bool { return hint.Rule == failing.Name })
	if failing.Hint != "" && !given {
		return history.Record{Kind: history.Hinted, Hint: max(h.Steps(), 1), Rule: failing.Name}, true
	}
	return history.Record{Kind: history.Hinted, Hint: h.Steps() + 1}, h.Steps() < total
}
