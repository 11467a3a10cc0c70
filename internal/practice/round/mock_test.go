package round

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/internal/practice/progress"
)

func inMock(t *testing.T, test func(f *fixture)) {
	inBubble(t, func(f *fixture) {
		f.terms.Mock = true
		test(f)
	})
}

func (f *fixture) submit(code string) Status {
	f.save(code)
	f.commands <- GradeNow
	return f.wait(5 * second)
}

func TestAMockHasThreeGradingsAndNoHelp(t *testing.T) {
	inMock(t, func(f *fixture) {
		f.play(true)
		f.save("pass")
		f.commands <- TogglePause
		f.commands <- HintFor("")
		status := f.wait(10 * second)
		assert.Empty(f, f.graded, "a save is not a grading")
		assert.Equal(f, 10*second, status.Elapsed)
		assert.Empty(f, status.Hints)

		assert.Empty(f, f.submit("fail limit").Result.Checks[0].Replay)
		assert.Equal(f, 1, f.submit("fail limit").Attempts, "the same code again costs nothing")
		f.submit("fail order")
		f.submit("fail once")
		summary := f.summary()
		assert.True(f, summary.OutOfGradings())
		assert.Equal(f, []string{"limit", "order", "once"}, summary.Missed)
	})
}

func TestAMockIsPassedByWhatWasGraded(t *testing.T) {
	inMock(t, func(f *fixture) {
		f.play(true)
		f.submit("fail limit")
		f.submit("fail order")
		f.save("pass")
		f.commands <- GradeNow
		f.wait(second)
		f.save("fail once")
		assert.Equal(f, progress.PassedInTime, f.summary().Outcome)
	})
}

func TestAMockEndsAtZeroOnWhatIsOnDisk(t *testing.T) {
	for code, want := range map[string]progress.Outcome{"pass": progress.PassedInTime, "fail once": progress.TimedOut} {
		inMock(t, func(f *fixture) {
			f.play(true)
			f.save(code)
			summary := f.summary()
			assert.Equal(f, want, summary.Outcome)
			assert.False(f, summary.OutOfGradings())
		})
	}
}

func TestAMockThatIsQuitIsOver(t *testing.T) {
	inMock(t, func(f *fixture) {
		f.play(true)
		f.quit()
		assert.Equal(f, progress.Abandoned, f.summary().Outcome)
	})
}

func TestAnUnattendedMockGradesThreeSaves(t *testing.T) {
	inMock(t, func(f *fixture) {
		f.play(false)
		for _, code := range []string{"fail limit", "invalid", "fail once", "pass"} {
			f.save(code)
			f.wait(5 * second)
		}
		assert.True(f, f.summary().OutOfGradings())
		assert.NotContains(f, f.graded, "pass")
	})
}
