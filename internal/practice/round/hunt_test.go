package round

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

func inHunt(t *testing.T, test func(f *fixture)) {
	inBubble(t, func(f *fixture) {
		f.hunt = &teaching.Hunt{ID: "1a2b", Breaks: "once", Source: []byte("fail once order")}
		f.workspace, f.terms.Hunt = f.workspace.Hunts(), f.hunt.ID
		_, err := f.workspace.SetHunt(f.kata, *f.hunt)
		require.NoError(f, err)
		test(f)
	})
}

func TestAHuntsFailureIsHeldBackUntilAGuess(t *testing.T) {
	inHunt(t, func(f *fixture) {
		f.open(true)
		status := f.wait(10 * second)
		assert.True(f, status.Waiting)
		assert.Nil(f, status.Result)
		assert.Zero(f, status.Attempts, "the file as it was given is no attempt")

		f.save("invalid")
		assert.Equal(f, report.Invalid, f.wait(5*second).Result.Verdict, "that gives nothing away")
		f.save("fail once")
		f.wait(5 * second)
		f.commands <- HintFor("")
		status = f.wait(0)
		assert.Nil(f, status.Result)
		assert.Empty(f, status.Hints)
		written, err := os.ReadFile(f.history().Path)
		require.NoError(f, err)
		assert.NotContains(f, string(written), `"once"`)

		f.commands <- Guess("")
		assert.Equal(f, report.Fail, f.wait(0).Result.Verdict)
		f.save("pass")
		summary := f.summary()
		assert.Equal(f, progress.PassedInTime, summary.Outcome)
		assert.Len(f, summary.Bug.Checks, 2)
		assert.Equal(f, progress.New, progress.Of("pool", f.records()).State(), "a hunt is not a round of the kata")
	})
}

func TestAGuessIsRightIfTheFileBreaksThatRule(t *testing.T) {
	for guess, right := range map[Guess]bool{"once": true, "order": true, "limit": false, "": false} {
		inHunt(t, func(f *fixture) {
			f.play(true)
			f.commands <- guess // before the file has been graded
			f.commands <- Guess("once")
			status := f.wait(5 * second)
			assert.Equal(f, string(guess), status.Guess, "there is one guess")
			assert.Equal(f, right, status.Spotted, guess)
		})
	}
}

func TestAResumedHuntStillKnowsItsBug(t *testing.T) {
	inHunt(t, func(f *fixture) {
		f.play(true)
		f.commands <- Guess("limit")
		f.save("fail cancel")
		f.wait(10 * second)
		f.quit()
		assert.Equal(f, progress.Unfinished, f.summary().Outcome)

		f.play(true)
		assert.False(f, f.wait(0).Withheld)
		f.commands <- GiveUp
		summary := f.summary()
		assert.Equal(f, progress.Abandoned, summary.Outcome)
		assert.Equal(f, "once", summary.Bug.Checks[0].Rule)
	})
}

func TestAnUnattendedHuntSkipsTheGuess(t *testing.T) {
	inHunt(t, func(f *fixture) {
		f.play(false)
		assert.Equal(f, report.Fail, f.wait(5*second).Result.Verdict)
		assert.Equal(f, progress.TimedOut, f.summary().Outcome)
	})
}
