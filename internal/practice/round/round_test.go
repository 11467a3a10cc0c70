package round

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
)

const second = time.Second

func TestAWholeRound(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		assert.Zero(f, f.wait(10*second).Attempts, "the stub is no attempt")
		f.save("fail limit order")
		f.wait(10 * second)
		f.commands <- HintFor("")
		f.commands <- GradeNow
		assert.Equal(f, 1, f.wait(10*second).Attempts, "the same code again is no new attempt")
		f.save("pass panic")

		summary := f.summary()
		assert.Equal(f, []string{"fail limit order", "fail limit order", "pass panic"}, f.graded)
		assert.Equal(f, progress.PassedInTime, summary.Outcome)
		assert.Equal(f, 30*second, summary.Elapsed.Truncate(second), "grading time is not the learner's")
		assert.Equal(f, 2, summary.Attempts)
		assert.Equal(f, progress.Hints{{Step: 1, Rule: "limit"}}, summary.Hints)
		assert.Equal(f, []string{"limit", "order"}, summary.Missed)
		assert.Equal(f, []string{"panic"}, summary.Stretch)
		assert.Equal(f, []history.Kind{
			history.Started, history.Attempted, history.Hinted, history.Attempted, history.Passed,
		}, f.kinds())
	})
}

func TestEarlierFailuresAreTriedFirstEvenAfterResuming(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		for _, code := range []string{"fail limit order", "fail once limit", "invalid"} {
			f.save(code)
			f.wait(10 * second)
		}
		f.quit()
		f.summary()
		f.play(true)
		f.save("pass")
		f.summary()
		assert.Equal(f, []string{"once-token", "limit-token", "order-token"}, f.options.First)
	})
}

func TestThePersonalBest(t *testing.T) {
	inBubble(t, func(f *fixture) {
		passAfter := func(d time.Duration) Summary {
			_, err := f.workspace.Reset(f.kata)
			require.NoError(f, err)
			f.play(false)
			f.wait(d)
			f.save("pass")
			return f.summary()
		}
		assert.True(f, passAfter(20*second).Unaided())
		passAfter(30 * second)
		best, _ := passAfter(10 * second).Before.Best()
		assert.Equal(f, 20*second, best.Truncate(second), "the best to beat leaves out this round")
		f.play(false)
		assert.False(f, f.summary().Comparable(), "only rounds begun from the stub count")
	})
}

func TestTheLastOfTheSavesDuringAGradingIsGraded(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		f.wait(5 * second)
		for _, code := range []string{"pass", "fail order", "fail once"} {
			f.save(code)
			f.wait(second / 2)
		}
		status := f.wait(10 * second)
		assert.Equal(f, []string{"pass", "fail once"}, f.graded)
		assert.Equal(f, report.Fail, status.Result.Verdict)
		assert.Empty(f, f.ended, "a pass that has been overwritten does not end the round")
	})
}

func TestSavesAreSeenHoweverTheyAreMade(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		f.wait(5 * second)

		// An editor moves the file away, and takes its time to put the new one there.
		require.NoError(f, os.Rename(f.path("pool.go"), f.path("pool.go~")))
		f.wait(second / 2)
		require.NoError(f, os.WriteFile(f.path("pool.go.tmp"), []byte("fail limit"), 0o666))
		require.NoError(f, os.Rename(f.path("pool.go.tmp"), f.path("pool.go")))
		assert.Equal(f, 1, f.wait(5*second).Attempts, "the gap is no attempt")

		// Neither the size nor the modification time changes.
		before, err := os.Stat(f.path("pool.go"))
		require.NoError(f, err)
		f.save("fail order")
		require.NoError(f, os.Chtimes(f.path("pool.go"), before.ModTime(), before.ModTime()))
		f.wait(5 * second)
		assert.Equal(f, []string{"fail limit", "fail order"}, f.graded)
	})
}

func TestADeletedSolutionIsReportedByItsOwnPath(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		require.NoError(f, os.RemoveAll(f.path("")))
		assert.Equal(f, "no code in "+f.path(""), f.wait(10*second).Result.Message)
	})
}

func TestWhatIsOnDiskAtZeroDecides(t *testing.T) {
	for name, test := range map[string]struct {
		atZero, later string
		helper        bool
		want          progress.Outcome
	}{
		"a pass just in time":  {"pass", "fail limit", false, progress.PassedInTime},
		"a pass just too late": {"fail limit", "pass", false, progress.TimedOut},
		"with several files":   {"fail limit", "pass", true, progress.TimedOut},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(f *fixture) {
				f.play(false)
				f.wait(limit - second)
				f.save("fail order") // still being graded at zero
				f.wait(second - time.Millisecond)
				f.save(test.atZero)
				if test.helper {
					require.NoError(f, os.WriteFile(f.path("z.go"), []byte(" "), 0o666))
				}
				assert.Equal(f, TimeUp, f.wait(2*time.Millisecond).Phase)
				f.save(test.later)

				summary := f.summary()
				assert.Equal(f, test.want, summary.Outcome)
				assert.Equal(f, limit, summary.Elapsed)
				assert.NotContains(f, f.graded, test.later)
			})
		})
	}
}

func TestOvertime(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		assert.Equal(f, Overtime, f.wait(limit+15*second).Phase)
		assert.Equal(f, []history.Kind{history.Started, history.TimedOut}, f.kinds(), "zero is recorded at once")
		f.save("pass")
		summary := f.summary()
		assert.Equal(f, progress.PassedInOvertime, summary.Outcome)
		assert.Equal(f, limit+15*second, summary.Elapsed.Truncate(second))
		assert.False(f, summary.Comparable())
	})
}

func TestPausedTimeDoesNotCount(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		f.wait(10 * second)
		f.commands <- TogglePause
		f.wait(second)
		f.save("pass")
		status := f.wait(3 * limit)
		assert.True(f, status.Paused)
		assert.Equal(f, 10*second, status.Elapsed)
		assert.Empty(f, f.graded)
		f.commands <- TogglePause
		assert.Equal(f, 10*second, f.summary().Elapsed)
		assert.False(f, progress.Of("pool", f.records()).Rounds[0].Unaided())
	})
}

func TestAQuitRoundResumes(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.save("fail limit")
		f.play(true)
		f.commands <- HintFor("")
		f.wait(25 * second)
		f.quit()
		assert.Equal(f, 25*second, f.summary().Elapsed)

		f.wait(time.Hour)
		f.play(true)
		status := f.wait(5 * second)
		assert.Equal(f, 30*second, status.Elapsed)
		assert.Equal(f, 1, status.Attempts)
		assert.Len(f, status.Hints, 1)
	})
}

func TestAKilledRoundResumesFromItsCheckpoint(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		f.wait(25*second + second/2)
		// A copy of a running round's folder is what a kill leaves behind.
		killed := &fixture{T: f.T, kata: f.kata}
		killed.workspace.Root = f.TempDir()
		require.NoError(f, os.CopyFS(killed.workspace.Root, os.DirFS(f.workspace.Root)))
		killed.play(true)
		assert.Equal(f, 25*second, killed.wait(0).Elapsed)
		killed.save("pass")
		assert.False(f, killed.summary().Unaided(), "the clock stood still meanwhile")
	})
}

func TestAGraderErrorIsNoAttemptAndIsTriedAgain(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.broken = true
		f.play(true)
		f.wait(10 * second)
		f.save("pass")
		status := f.wait(limit)
		assert.Equal(f, TimeUp, status.Phase)
		assert.Equal(f, []history.Kind{history.Started}, f.kinds(), "an error is neither an attempt nor a time-out")

		f.locked(func() { f.broken = false })
		summary := f.summary()
		assert.Equal(f, progress.PassedInTime, summary.Outcome)
		assert.Equal(f, 10*second, summary.Elapsed.Truncate(second))
	})
}

func TestAnUnattendedRoundStaysOpenIfTheGraderFailsAtZero(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.broken = true
		f.save("pass")
		f.play(false)
		assert.Equal(f, progress.Unfinished, f.summary().Outcome)

		f.broken = false
		f.play(false)
		assert.Equal(f, progress.PassedInTime, f.summary().Outcome)
	})
}

func TestHintsFromAnotherTerminalCount(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		require.NoError(f, f.history().Append(history.Record{Kind: history.Hinted, Kata: "pool", Hint: 1}))
		f.commands <- HintFor("")
		assert.Len(f, f.wait(0).Hints, 2)
		for range 3 {
			f.commands <- HintFor("")
		}
		f.save("pass")
		assert.Len(f, f.summary().Hints, 3)
	})
}

func TestARoundOutlivesAHistoryThatCannotBeWritten(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		path := f.history().Path
		require.NoError(f, os.Rename(path, path+".aside"))
		require.NoError(f, os.Mkdir(path, 0o777))
		f.save("fail limit")
		assert.Contains(f, f.wait(10*second).Trouble, "cannot add to the history")

		require.NoError(f, os.Remove(path))
		require.NoError(f, os.Rename(path+".aside", path))
		assert.Empty(f, f.wait(2*second).Trouble)
		assert.Equal(f, []history.Kind{history.Started, history.Attempted}, f.kinds())
	})
}

func TestOneKataHasOneRoundAtATime(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		_, err := Acquire(f.workspace, f.kata)
		assert.ErrorIs(f, err, ErrRunning)
	})
}

func TestTheClockWaitsWhileTheBriefIsRead(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.open(true)
		status := f.wait(limit + second)
		assert.True(f, status.Waiting)
		assert.False(f, status.Paused)
		f.quit()
		f.summary()

		f.open(true)
		require.True(f, f.wait(second).Waiting, "nothing had been begun")
		f.commands <- TogglePause
		assert.Equal(f, 10*second, f.wait(10*second).Elapsed)
		f.save("pass")
		assert.True(f, f.summary().Unaided())
	})
}

func TestWorkBeforeTheFirstSaveSetsNoFalseBest(t *testing.T) {
	for name, test := range map[string]struct {
		before, took time.Duration
		first        string
		unaided      bool
	}{
		"a short read":          {30 * second, 10 * second, "fail limit", true},
		"a long silence":        {longestReading + second, 10 * second, "fail limit", false},
		"the first save passes": {30 * second, 30 * second, "pass", true},
		"it passes too late":    {2 * limit, limit, "pass", false},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(f *fixture) {
				f.open(true)
				f.wait(test.before)
				f.save(test.first)
				f.wait(10*second + pollEvery)
				f.save("pass")
				summary := f.summary()
				assert.Equal(f, test.took, summary.Elapsed.Round(second))
				assert.Equal(f, test.unaided, summary.Unaided())
			})
		})
	}
}

func TestARoundKeepsItsTermsWhenResumed(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.terms = history.Terms{Strict: true, StdlibOnly: true}
		f.play(true)
		f.quit()
		f.summary()
		f.terms = history.Terms{}
		f.play(false)
		f.save("fail panic")
		assert.Equal(f, []string{"panic"}, f.summary().Missed, "a stretch rule decides")
		assert.True(f, f.options.Strict && f.options.StdlibOnly)
	})
}

func TestAHintIsOnTheFailureThatWasAskedAbout(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.play(true)
		f.save("fail limit order")
		f.wait(10 * second)
		f.commands <- HintFor("order")
		f.save("fail once")
		f.wait(10 * second)
		f.commands <- HintFor("limit") // which is no longer failing
		assert.Equal(f, progress.Hints{{Step: 1, Rule: "order"}, {Step: 1, Rule: "once"}}, f.wait(0).Hints)
	})
}

func TestHowAFailureWasFoundIsRecorded(t *testing.T) {
	paused := &report.Explanation{Interleaving: &timeline.Interleaving{
		Rows: []timeline.Row{{Kind: timeline.Ran, Line: 3}, {Kind: timeline.Paused, Line: 4}},
	}}
	assert.Equal(t, map[string]history.Finding{"once": history.ByPause, "order": history.Follows},
		findings(report.Result{Checks: []report.Check{
			{Rule: "limit", Required: true, Status: report.Broken, Explanation: &report.Explanation{}},
			{Rule: "order", Required: true, Status: report.Broken, Explanation: paused, Follows: "once"},
			{Rule: "once", Required: true, Status: report.Broken, Explanation: paused},
		}}))
}
