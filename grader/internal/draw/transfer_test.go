package draw

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/timeline"
)

func TestUsesOfChannelsAreDrawnAndTold(t *testing.T) {
	run := Run{LastEvent: 8 * ms, Transfers: []Transfer{
		{Label: "in", Value: "x", Sends: true, Began: Moment{0, 1}, Ended: Moment{4 * ms, 4}},
		{Label: "out", Value: "x", Began: Moment{4 * ms, 2}, Ended: Moment{4 * ms, 3}},
		{Label: "out", Began: Moment{4 * ms, 5}},
		{Label: "in", Sends: true, Closed: true, Began: Moment{8 * ms, 6}, Ended: Moment{8 * ms, 7}},
	}}
	picture := run.Timeline(nil)

	passed := []timeline.Mark{{At: 4 * ms, Kind: timeline.Succeeded}}
	waits := func(w timeline.Window) []timeline.Span { return []timeline.Span{{Window: w, State: timeline.Waiting}} }
	assert.Equal(t, []timeline.Lane{
		{Label: "in", Spans: waits(timeline.Window{To: 4 * ms}), Marks: passed, Note: "closes at 8ms"},
		{Label: "out", Spans: waits(timeline.Window{From: 4 * ms, To: 10 * ms}), Marks: passed},
	}, picture.Lanes)
	assert.Equal(t, []timeline.Step{
		{Text: "in offers x", Waiting: []string{"in"}},
		{At: 4 * ms, Text: "out receives x", Waiting: []string{"in"}},
		{At: 4 * ms, Text: "x has been taken"},
		{At: 4 * ms, Text: "out waits to receive", Waiting: []string{"out"}},
		{At: 8 * ms, Text: "in closes", Waiting: []string{"out"}},
	}, picture.Steps)
}
