package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	referenceFile  = "pool.go"
	chunksFile     = "testdata/wrong/fixed_chunks.go"
	lostUpdateFile = "testdata/wrong/load_then_add.go"
	pageDown       = "\x1b[6~"
)

func TestTerminalRoundShowsAnInterleaving(t *testing.T) {
	l := newLearner(t, "kata")
	term := l.open("practice", "pool")
	term.see(`Edit katas/pool/pool\.go`)
	l.save(lostUpdateFile)
	term.see(`time line │ .*go at line \d+`)
	term.see(`paused before next\.Add\(1\)`)
	term.press("t")
	term.see(`pool · \d+:\d\d left .* step 1/`)
	term.press("b")
	term.see(`─ pool\.go:\d+ ─`)
	term.press("q")
	term.see(`t step through it`)
	term.press("q")
	term.exits(exitOK)
}

func TestTerminalWholeRound(t *testing.T) {
	l := newLearner(t, "kata")
	term := l.open("practice", "pool")
	term.see(`20:00 left`)
	term.see(`Edit katas/pool/pool\.go`)
	term.see(`5,000 files`)
	term.press(pageDown)
	term.see(`holds when`)
	term.see(`Enter starts the clock`)

	l.save(chunksFile)
	term.see(`FAIL .* attempt 1`)
	term.see(`✓ limit  ✗ keeps-busy`)
	term.see(`█`)

	term.press("h")
	term.see(`(?s)Hint on keeps-busy.*Hint 1 of 3`)
	term.resize(60, 20)
	term.see(`(?m)^.{45,50}\d\d:\d\d left`)
	term.resize(120, 30)
	term.see(`(?m)^.{105,110}\d\d:\d\d left`)
	term.resize(80, 24)
	term.see(`(?m)^.{65,70}\d\d:\d\d left`)

	l.save(referenceFile)
	term.exits(exitOK)
	term.see(`Passed pool with`)
	took := term.see(`time to pass +(\d+:\d\d) of 20:00`)[1]
	term.see(`attempts +2\s+hints used +1\s+rules missed +keeps-busy`)
	term.see(`personal best +` + took + ` \(your first\)`)
	assert.Regexp(t, `pool +20 +passed +`+took+` +- +\d+ +keeps-busy`, l.run("list"))

	solved, err := os.ReadFile(l.solution())
	require.NoError(t, err)
	term = l.open("practice", "pool")
	term.see(`Start from a fresh stub\?`)
	term.press("\n")
	term.see(`Edit katas/pool/pool\.go`)
	term.press("q")
	term.exits(exitOK)
	copied, err := os.ReadFile(filepath.Join(l.dir, term.see(`\.kata/saved/pool/[\d-]+`)[0], "pool.go"))
	require.NoError(t, err)
	assert.Equal(t, solved, copied)
}

func TestTerminalTimeOutAndOvertime(t *testing.T) {
	l := newLearner(t, "kata")
	l.save(chunksFile)
	term := l.open("practice", "pool", "--time", "1s")
	term.see(`OVERTIME \+\d+:\d\d`)
	term.see(`✗ keeps-busy`)
	assert.Regexp(t, `pool +20 +tried`, l.run("list"), "the time-out is recorded before the round ends")

	l.save(referenceFile)
	term.exits(exitFailed)
	term.see(`Passed pool in overtime`)
	term.see(`personal best +none yet`)
}

func timeLeft(t *testing.T, clock []string) time.Duration {
	t.Helper()
	left, err := time.ParseDuration(clock[1] + "m" + clock[2] + "s")
	require.NoError(t, err)
	return left
}

func TestTerminalResume(t *testing.T) {
	for name, leave := range map[string]func(*terminal){
		"quit":   func(term *terminal) { term.press("q"); term.exits(exitOK) },
		"ctrl-c": func(term *terminal) { term.press("\x03"); term.exits(exitInterrupted) },
		"terminate": func(term *terminal) {
			_ = term.cmd.Process.Signal(syscall.SIGTERM)
			term.exits(exitInterrupted)
		},
		"kill": func(term *terminal) { _ = term.cmd.Process.Kill(); _ = term.cmd.Wait() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLearner(t, "kata")
			term := l.open("practice", "pool", "--time", "10m")
			term.see(`enter start`)
			term.press("\r")
			term.see(`(9:5[0-7]|9:[0-4]\d|[5-8]:\d\d) left`)
			// A pause fixes the time left, however slowly the test goes on.
			term.press("p")
			left := timeLeft(t, term.see(`PAUSED +(\d+):(\d\d) left`))
			leave(term)

			term = l.open("practice", "pool")
			assert.Equal(t, left, timeLeft(t, term.see(`Resuming your round with (\d+):(\d\d) left`)))
			term.see(`q quit`)
			term.press("q")
			term.exits(exitOK)
		})
	}
}
