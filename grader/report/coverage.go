package report

import (
	"fmt"
	"strings"
)

// covered says how far the search went, in the fullest describes that fit width.
func (r Result) covered(width int) string {
	c := r.Coverage
	if c == nil {
		return ""
	}
	lead := "covered "
	switch {
	case c.Reduced:
		lead = "reduced search: "
	case r.Thorough:
		lead = "thorough: "
	}
	ties := count(c.Ties, "tie")
	if c.Exhausted < c.Ties {
		ties = fmt.Sprintf("%d of %s", c.Exhausted, ties)
	}
	sentence := func(single, pairs, random string) string {
		facts := []string{count(c.Scenarios, "scenario")}
		if c.Ties > 0 {
			facts = append(facts, single+" in "+ties)
		}
		if c.TwoDeviations > 0 && pairs != "" {
			facts = append(facts, pairs)
		}
		if c.Random > 0 && random != "" {
			facts = append(facts, random)
		}
		return lead + strings.Join(facts, ", ")
	}
	pairs := count(c.TwoDeviations, "pair")
	for _, line := range []string{
		sentence("every pre-emption and select choice", pairs+" of them", count(c.Random, "random schedule")),
		sentence("every deviation", pairs, count(c.Random, "random run")),
		sentence("every deviation", pairs, fmt.Sprint(c.Random, " random")),
		sentence("every deviation", pairs, ""),
	} {
		if columns(line) <= width {
			return line
		}
	}
	return sentence("every deviation", "", "")
}

// searchTerms describes the options that a verdict depends on: "seed 1, strict".
func (r Result) searchTerms() string {
	terms := fmt.Sprint("seed ", r.Seed)
	if r.Strict {
		terms += ", strict"
	}
	if r.Thorough {
		terms += ", thorough"
	}
	if r.StdlibOnly {
		terms += ", standard library only"
	}
	return terms
}
