package term

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/report"
)

func TestMeterOffATerminal(t *testing.T) {
	var out strings.Builder
	meter := NewMeter(&out, 2, 0)
	meter.Say("building")
	meter.Say("building")
	meter.Count(report.Result{Submission: "a\x1b.go", Verdict: report.Pass})
	meter.Close()
	assert.Equal(t, "building\n[1/2] a\\x1b.go: pass\n", out.String())
}

func TestTheBarNeverWrapsAndIsErased(t *testing.T) {
	const width = 30
	var out strings.Builder
	meter := NewMeter(&out, 2, width)
	meter.Count(report.Result{Verdict: report.Pass})
	meter.Close()
	for line := range strings.SplitSeq(out.String(), "\r") {
		assert.Less(t, len([]rune(line)), width)
	}
	assert.Regexp(t, "█{10}░{10} 1/2.*\r {29}\r$", out.String())
}

func TestASearchShowsItsProgressOnlyOnATerminal(t *testing.T) {
	shown := func(width int) string {
		var out strings.Builder
		meter := NewMeter(&out, 1, width)
		meter.Searched(500, 1000)
		meter.Searched(501, 1000)
		meter.Close()
		return out.String()
	}
	assert.Regexp(t, "^\r█{10}░{10}  50% searched\r +\r$", shown(80))
	assert.Empty(t, shown(0))
}
