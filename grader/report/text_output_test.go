package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPrintsAreCutOnlyForATerminal(t *testing.T) {
	c := idleSlot("limit")
	c.Explanation.Output = strings.Repeat("step\n", 40) + strings.Repeat("long ", 30) + "end\n"
	all := New(with(passing("a.go"), c))
	assert.Contains(t, render(t, all, Text, Style{Width: 80}), "more lines")
	piped := render(t, all, Text, Style{})
	assert.Equal(t, 40, strings.Count(piped, "│ step\n"))
	assert.Contains(t, piped, "long end\n")
}
