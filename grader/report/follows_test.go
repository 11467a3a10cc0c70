package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACauseComesBeforeWhatFollowsFromIt(t *testing.T) {
	r := with(passing("a.go"), following("limit", "order"), following("order", "cancel"), ranTwice("cancel"),
		following("empty", "once"), following("once", "empty"), following("isolated", "panic"))
	assert.Equal(t, []string{"isolated", "cancel", "order", "limit", "empty", "once"}, ruleNames(r.clearestFirst()))
}

func TestEveryFormatSaysWhatAFailureFollowsFrom(t *testing.T) {
	r := New(with(passing("a.go"), following("order", "once"), ranTwice("once")))
	for format, want := range map[Format]string{
		Text:  `(?s)✗ once .*\n✗ order  follows from once\n`,
		CSV:   `once: a ran twice \| order: follows from once: b never ran`,
		JUnit: `message="follows from once: b never ran"`,
		HTML:  `(?s)a ran twice</h4>.*follows from <a href="#a.go:once">once</a>: b never ran`,
		JSON:  `"follows": "once"`,
	} {
		assert.Regexp(t, want, render(t, r, format, Style{}))
	}
}

func TestATableMarksWhatFollowsApart(t *testing.T) {
	result := Result{Kata: "pool", Verdict: Fail, Checks: []Check{
		{Rule: "once", Required: true, Status: Broken},
		{Rule: "order", Required: true, Status: Broken, Follows: "once"},
	}}
	var text strings.Builder
	require.NoError(t, New(result, result).Write(&text, Text, Style{}))
	assert.Regexp(t, `fail +✗ +↳`, text.String())
	assert.Contains(t, text.String(), "↳ follows from another")
}
