package report

import "slices"

// causesFirst moves each check that follows from another to just after it, and otherwise keeps the order.
func causesFirst(checks []Check) []Check {
	var ordered []Check
	var place func(c Check)
	place = func(c Check) {
		if hasRule(ordered, c.Rule) {
			return
		}
		ordered = append(ordered, c)
		for _, other := range checks {
			if other.Follows == c.Rule {
				place(other)
			}
		}
	}
	for _, c := range checks {
		if !hasRule(checks, c.Follows) {
			place(c)
		}
	}
	for _, c := range checks { // rules that blame each other must not be lost
		place(c)
	}
	return ordered
}

func hasRule(checks []Check, rule string) bool {
	return slices.ContainsFunc(checks, func(c Check) bool { return c.Rule == rule })
}

// sentence is the message, led by the rule that it follows from.
func (c Check) sentence() string {
	switch {
	case c.Follows == "":
		return c.Message
	case c.Message == "":
		return "follows from " + c.Follows
	}
	return "follows from " + c.Follows + ": " + c.Message
}
