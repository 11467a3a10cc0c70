package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheLeadingFailureGetsACommandThatCanBePasted(t *testing.T) {
	r := with(passing("my pool.go"), ranTwice("once"), ranTwice("cancel"))
	assert.Equal(t, 1, strings.Count(r.Failures(Style{}), "kata trace"))
	r.Seed, r.Thorough = 7, true
	assert.Contains(t, r.Failures(Style{}),
		"\n  step through it: kata trace pool 'my pool.go' --rule once --seed 7 --thorough\n")
	assert.Contains(t, r.Failures(Style{Width: 50}),
		"\n  step through it: kata trace pool 'my pool.go' \\\n    --rule once --seed 7 --thorough\n")
	assert.NotContains(t, failing("a.go").Failures(Style{}), "kata trace", "there is no run to replay")
}
