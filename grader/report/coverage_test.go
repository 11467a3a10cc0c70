package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPassSaysInOneLineWhatWasCovered(t *testing.T) {
	whole := Coverage{Scenarios: 412, Ties: 14, Exhausted: 14, TwoDeviations: 1500, Random: 600}
	part, reduced := whole, whole
	part.Exhausted, reduced.Exhausted, reduced.Reduced = 9, 2, true
	for want, c := range map[string]Coverage{
		"covered 412 scenarios, every deviation in 14 ties, 1500 pairs, 600 random runs": whole,
		"covered 412 scenarios, every deviation in 9 of 14 ties, 1500 pairs, 600 random": part,
		"reduced search: 412 scenarios, every deviation in 2 of 14 ties, 1500 pairs":     reduced,
		"covered 1 scenario": {Scenarios: 1},
	} {
		r := passing("a.go")
		r.Coverage = &c
		assert.Contains(t, linesOf(render(t, New(r), Text, Style{})), want)
		assert.NotContains(t, render(t, New(with(r, idleSlot("once"))), Text, Style{}), want)
	}
}

func TestAThoroughSearchIsNamed(t *testing.T) {
	r := passing("a.go")
	r.Thorough, r.Coverage = true, &Coverage{Scenarios: 9, Ties: 2, Exhausted: 2}
	for _, format := range []Format{Text, HTML, JUnit} {
		assert.Contains(t, render(t, New(r), format, Style{}),
			"thorough: 9 scenarios, every pre-emption and select choice in 2 ties")
	}
	assert.Equal(t, "kata grade pool a.go --seed 1 --thorough", r.rerun())
}
