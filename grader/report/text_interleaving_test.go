package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/timeline"
)

func TestATableReplacesTheTimelineAndTheLinesThatItShows(t *testing.T) {
	assert.Equal(t, `✗ once  a ran twice
  smallest scenario: 2 tasks, limit 2
  time line │ Run            │ go at line 10            │ go at line 10 (2nd)
   0ms   10 │ go func() {    │                          │
            │ ⋮ 7 more steps │                          │
         11 │                │ i := int(next.Load())    │
         12 │                │ paused before next.Add(1)
         11 │                │                          │ i := int(next.Load())
            │                │                          │ prints » took 0
         13 │                │                          │ tasks[i]()  ← a starts
  10ms      │                ✗ a starts  ← broken here  │
  pool.go:8 ▶ var next atomic.Int64  ← declared
  hint: Two steps are not one.
  step through it: kata trace pool a.go --rule once
✗ order  follows from once
`, with(passing("a.go"), ranTwice("once"), following("order", "once")).Failures(Style{}))
}

// crowded has a row of each kind for each of n goroutines.
func crowded(n int) timeline.Interleaving {
	var run timeline.Interleaving
	const code = "case results <- outcome{index: i, value: value, err: err}:"
	for i := range n {
		run.Goroutines = append(run.Goroutines, fmt.Sprintf("go at line %d (2nd)", 20+i))
		run.Rows = append(run.Rows,
			timeline.Row{Goroutine: i, Kind: timeline.Chose, Line: 7, Code: code, Text: "chosen from 2 ready cases"},
			timeline.Row{Goroutine: i, Kind: timeline.Paused, Line: 8, Code: code, Text: "paused"},
			timeline.Row{Goroutine: i, Kind: timeline.Printed, Text: "世界 one\ntwo", Broke: i == 0})
	}
	return run
}

func drawn(run timeline.Interleaving, style Style) string {
	head, rows := DrawInterleaving(run, style)
	return head + "\n" + strings.Join(rows, "\n")
}

func TestATableFitsAnyWidthAndKeepsItsWords(t *testing.T) {
	colour := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, n := range []int{1, 2, 4, 6, 9, 40} {
		for width := 46; width <= 200; width += 17 {
			text := drawn(crowded(n), Style{Width: width})
			for _, line := range linesOf(text) {
				assert.LessOrEqual(t, columns(line), width, text)
				assert.True(t, strings.HasPrefix(line, "  "), text)
			}
			for _, word := range []string{"chosen", "cases", "paused", "two"} {
				assert.Equal(t, n, strings.Count(text, word), text)
			}
			assert.Equal(t, text, colour.ReplaceAllString(drawn(crowded(n), Style{Width: width, Color: true}), ""))
		}
	}
}

func TestSixGoroutinesKeepTheirColumnsAndManyBecomeAList(t *testing.T) {
	head, _ := DrawInterleaving(crowded(6), Style{})
	for _, name := range crowded(6).Goroutines {
		assert.Contains(t, head, "│ "+name)
	}
	_, rows := DrawInterleaving(crowded(40), Style{})
	require.Len(t, rows, 120)
	assert.Contains(t, rows[118], "go at line 59 (2nd) │ paused before case")
}

func TestAWideTerminalCutsNoCode(t *testing.T) {
	assert.Contains(t, drawn(crowded(2), Style{}), "…")
	assert.NotContains(t, drawn(crowded(2), Style{Width: 140}), "…")
}

func TestFilesAreNamedOnlyIfThereAreSeveral(t *testing.T) {
	run := lostUpdate()
	assert.NotContains(t, drawn(*run, Style{}), "pool.go")
	run.Rows[0].File = "take-home/start.go"
	assert.Regexp(t, `(?s) start\.go:10 │.* pool\.go:11 │`, drawn(*run, Style{}))
}

func TestATallTableFitsAScreen(t *testing.T) {
	c := ranTwice("once")
	run := c.Explanation.Interleaving
	run.Rows, c.Explanation.Sites = append(run.Rows[:6:6], run.Rows...), nil
	text := render(t, New(with(passing("a.go"), c, following("order", "once"))), Text, Style{})
	assert.LessOrEqual(t, len(linesOf(text)), screenHeight, text)
	assert.Contains(t, text, "✓ 12 rules held · score 76 = 100 - 7 (order) - 7 (once) - 10 (not a pass)\n")
}
