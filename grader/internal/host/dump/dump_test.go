package dump

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/internal/wire"
)

const (
	raceText = `==================
WARNING: DATA RACE
Read at 0x00c000012345 by goroutine 8:
  pool.Run.func1()
      submission/0.go:42 +0x1

Previous write at 0x00c000012345 by goroutine 9:
  sync/atomic.AddInt64()
      runtime/race_amd64.s:1 +0x0
  pool.Run.func1()
      submission/0.go:40 +0x1

Goroutine 8 (running) created at:
  pool.Run()
      submission/0.go:30 +0x1
==================
`
	crashText = "fatal error: printed by the learner\nfatal error: stack overflow\n\n" +
		"goroutine 7 [running]:\npool.f()\n\tsubmission/0.go:5 +0x1\n"
)

func TestRaceGivesBothSides(t *testing.T) {
	accesses, involved := Race(raceText)
	assert.True(t, involved)
	assert.Equal(t, []Access{
		{Lines: []wire.Line{{Line: 42}}},
		{Write: true, Lines: []wire.Line{{Line: 40}}, Atomic: "AddInt64"},
	}, accesses)
}

func TestCrashIsToldFromPrints(t *testing.T) {
	want := Crash{Printed: "fatal error: printed by the learner\n", Reason: "fatal error: stack overflow", At: wire.Line{Line: 5}}
	assert.Equal(t, want, FindCrash(crashText))
	assert.Equal(t, Crash{Printed: "fatal error: only printed\n"}, FindCrash("fatal error: only printed\n"))
}

// A submission can print anything, so every line found must be safe to look up.
func FuzzReaders(f *testing.F) {
	for _, seed := range []string{raceText, crashText, "goroutine 1 [\n\tsubmission/99999999999999999999.go:0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var found []wire.Line
		accesses, _ := Race(text)
		assert.LessOrEqual(t, len(accesses), 2)
		for _, access := range accesses {
			found = append(found, access.Lines...)
		}
		for _, line := range found {
			assert.True(t, line.File >= 0 && line.Line >= 1, line)
		}
		crash := FindCrash(text)
		assert.Equal(t, crash.Printed, text[:len(crash.Printed)])
	})
}
