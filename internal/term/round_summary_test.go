package term

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
)

func summaryOf(outcome progress.Outcome, seconds time.Duration) round.Summary {
	return round.Summary{
		Kata:  pool,
		Round: progress.Round{Outcome: outcome, Limit: time.Minute, Elapsed: seconds * time.Second, FromStub: true},
	}
}

func TestHeadlines(t *testing.T) {
	for want, summary := range map[string]round.Summary{
		"Passed pool with 0:30 to spare.":                           summaryOf(progress.PassedInTime, 30),
		"Passed pool in overtime, 0:15 after time ran out.":         summaryOf(progress.PassedInOvertime, 75),
		"Time ran out on pool after 1:00.":                          summaryOf(progress.TimedOut, 60),
		"Round saved with 0:35 left. To resume: kata practice pool": summaryOf(progress.Unfinished, 25),
	} {
		assert.Equal(t, want, headline(summary))
	}
}

func TestFigures(t *testing.T) {
	s := summaryOf(progress.PassedInTime, 30)
	s.Attempts, s.Hints = 2, progress.Hints{{Step: 1}}
	s.Missed, s.Stretch = []string{"limit", "order"}, []string{"panic"}
	assert.Equal(t, ""+
		"  time to pass   0:30 of 1:00\n"+
		"  attempts       2\n"+
		"  hints used     1\n"+
		"  rules missed   limit, order\n"+
		"  stretch to try panic\n"+
		"  personal best  0:30 (your first)\n"+
		"  unaided best   none yet (this round had a hint)\n", figures(s, 80))
}

func TestThePersonalBestSaysWhatChanged(t *testing.T) {
	assert.Equal(t, "none yet", personalBest(summaryOf(progress.PassedInOvertime, 75)))
	s := summaryOf(progress.PassedInTime, 30)
	s.Before.Rounds = []progress.Round{summaryOf(progress.PassedInTime, 20).Round}
	assert.Equal(t, "0:20", personalBest(s))
	s.Elapsed = 10 * time.Second
	assert.Equal(t, "0:10 (new; it was 0:20)", personalBest(s))
	s.Paused = true
	assert.Equal(t, "0:20 (this round had time off the clock)", unaidedBest(s))
	s.FromStub = false
	assert.Equal(t, "0:20 (only rounds begun from the stub count)", personalBest(s))
}
