package catalog

import (
	"cmp"

	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/internal/teaching"
)

const defaultWeight, maxWeight = 2, 3

// commonRules fill in whatever a kata.json leaves out of a rule with one of these names.
var commonRules = map[string]Rule{
	wire.BadArgs: {
		Weight: 1, Mistake: "arguments",
		Ask:    "What would each invalid argument do here if nothing checked it?",
		Answer: "Most would panic or wait for ever, far from the caller's slip. Refuse them first, with an error.",
		Hint:   "The brief lists the invalid arguments. Check each before anything starts.",
	},
	wire.Isolated: {
		Weight: 1, Mistake: "shared-state",
		Ask:    "Which state is shared when two of these are in use at once?",
		Answer: "None should be. All state belongs to one value or one call, and nothing changes at package level.",
		Hint:   "Look for a variable at package level that changes. Whose state is it?",
	},
	wire.NoLeaks: {
		Weight: 2, Mistake: "leak",
		Ask:    "For each goroutine that this starts, what makes it end, on every path?",
		Answer: "Each of its waits needs a way out once the caller has left: a buffered send, a close, or a context.",
		Hint:   "Take each goroutine in turn. Where is it waiting after an early return, and who would wake it?",
	},
	wire.NoRaces: {
		Weight: 2, Mistake: "race",
		Ask:    "Which variables do several goroutines touch, and what orders those accesses?",
		Answer: "Every access, reads too, needs the same lock, an atomic, or a channel or Wait between it and a write.",
		Hint:   "The report names two lines. What makes one of them happen before the other?",
	},
	wire.Terminates: {
		Weight: 2, Mistake: "hang",
		Ask:    "For each wait in this code, who ends it? What if they have already left?",
		Answer: "Whoever changes what is awaited must wake the waiter, on every path, and a wake-up must not be lost.",
		Hint:   "Find the line that never returns. Who should wake it, and on which path do they not?",
	},
	"cancel": {
		Weight: 2, Mistake: "cancellation",
		Ask:    "List every place where this code can block. What happens at each when the context is cancelled?",
		Answer: "Each wait also watches ctx.Done, and gives back what it held. A select may pick either ready case.",
		Hint:   "Go through each wait. Does it watch the context, and what if both cases are ready at once?",
	},
	"panic": {
		Weight: 1, Mistake: "panic",
		Ask:    "If the callback panics, on which goroutine does that happen, and what is left held?",
		Answer: "On the goroutine that called it, and only a defer there can recover, or give back what was held.",
		Hint:   "Only deferred calls on the panicking goroutine still run. What must they do?",
	},
}

func (r Rule) withDefaults() Rule {
	common := commonRules[r.Name]
	r.Weight = cmp.Or(r.Weight, common.Weight, defaultWeight)
	r.Mistake = cmp.Or(r.Mistake, common.Mistake)
	r.Hint = cmp.Or(r.Hint, common.Hint)
	// The common answer fits only the common question.
	if r.Ask == "" {
		r.Ask, r.Answer = common.Ask, cmp.Or(r.Answer, common.Answer)
	}
	return r
}

// Teaching gathers what the manifest says for a learner.
func (m Manifest) Teaching() teaching.Notes {
	notes := teaching.Notes{Topic: m.Topic, Level: m.Level}
	for _, rule := range m.Rules {
		notes.Rules = append(notes.Rules, teaching.Rule{
			Name: rule.Name, Stretch: rule.Stretch, Weight: rule.Weight, Mistake: rule.Mistake,
			Ask: rule.Ask, Answer: rule.Answer, Hint: rule.Hint,
		})
	}
	return notes
}
