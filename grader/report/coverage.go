package report

import (
	"fmt"
	"strings"

	"example.com/inflight/internal/english"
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
	ties := english.Count(c.Ties, "tie")
	if c.Exhausted < c.Ties {
		ties = fmt.Sprintf("%d of %s", c.Exhausted, ties)
	}
	sentence := func(single, pairs, random string) string {
		facts := []string{english.Count(c.Scenarios, "scenario")}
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
	pairs := english.Count(c.TwoDeviations, "pair")
	for _, line := range []string{
		sentence("every pre-emption and select choice", pairs+" of them", english.Count(c.Random, "random schedule")),
		sentence("every deviation", pairs, english.Count(c.Random, "random run")),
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
