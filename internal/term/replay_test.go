package term

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// turns is a run in which two goroutines take ten turns of a line each, and print after every turn.
func turns() (grader.Walkthrough, []report.File) {
	run := &timeline.Interleaving{Goroutines: []string{"Run", "caller b"}}
	source := report.File{Name: "pool.go"}
	for turn := range 10 {
		row := timeline.Row{Goroutine: turn % 2, At: time.Duration(turn) * time.Millisecond}
		ran, printed := row, row
		ran.Kind, ran.File, ran.Line, ran.Code = timeline.Ran, source.Name, 2*turn+1, fmt.Sprintf("turn(%d)", turn)
		printed.Kind, printed.Text, printed.Broke = timeline.Printed, fmt.Sprintf("said %d\x1b[2J\n", turn), turn == 8
		run.Rows = append(run.Rows, ran, printed)
		source.Text += fmt.Sprintf("\t%s\n\t// after %d\n", ran.Code, turn)
	}
	return grader.Walkthrough{
		Scenario: "2 callers", Rule: "once", Broke: true, Problems: []string{"once: a ran twice"}, Interleaving: run,
	}, []report.File{source}
}

func replayOfTurns() *replayModel {
	walk, source := turns()
	return newReplayModel("pool: pool.go", walk, source)
}

func TestAReplayStepsBothWays(t *testing.T) {
	m := replayOfTurns()
	screen := send(m, classic, key(tea.KeyLeft))
	assert.Regexp(t, `(?s)0ms  step 1/20.*once is broken at step 18.*▶ +0ms +1 │ turn\(0\).*// after 0`, screen)
	assert.NotContains(t, screen, "0ms │ said 0")
	assert.Contains(t, send(m, key(tea.KeyRight)), "0ms │ said 0")
	assert.Contains(t, send(m, key('s'), key('s')), "2ms  step 5/20")
	assert.Contains(t, send(m, tea.KeyPressMsg{Code: 's', Text: "S"}), "step 3/20")

	screen = send(m, key('b'))
	assert.Regexp(t, `(?s)▶ +✗ prints » said 8.*pool\.go:17.*▶ +17 +turn\(8\).*8ms │ said 8`, screen)
	assert.NotRegexp(t, `0ms │ said 0|9ms │ said 9`, screen)
	assert.Contains(t, send(m, key('o')), "0ms │ said 0")
	assert.NotContains(t, m.View().Content, "\x1b[2J")
	assert.Contains(t, send(m, key('o'), key(tea.KeyEnd), key('s')), "step 20/20")
}

func TestAReplayKeepsItsRowInViewAtAnySize(t *testing.T) {
	m := replayOfTurns()
	sizes := []tea.WindowSizeMsg{{}, {Width: 1, Height: 1}, {Width: 40, Height: 12}, classic, {Width: 200, Height: 60}}
	for _, size := range sizes {
		send(m, size, key(tea.KeyHome))
		for range m.rows {
			if screen := send(m, key(tea.KeyRight)); size.Width >= 40 {
				assert.Len(t, strings.Split(screen, "\n"), size.Height)
				assert.Regexp(t, `▶.*[│✗] `, screen)
				assert.Contains(t, screen, "q quit")
			}
		}
	}
}

func TestAReplayAsTextHasEveryRowAndAVerdict(t *testing.T) {
	walk, _ := turns()
	text := ansi.Strip(ReplayText("pool", walk, 80))
	assert.Equal(t, 10, strings.Count(text, "prints » said"))
	assert.True(t, strings.HasSuffix(text, "\n\n✗ once: a ran twice\nonce is broken in this run.\n"), text)
	walk.Broke, walk.Problems = false, nil
	assert.Equal(t, "once holds in this run.", ansi.Strip(ReplayConclusion(walk, 80)))
}
