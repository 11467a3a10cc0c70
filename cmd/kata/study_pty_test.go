package main

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
)

const rightArrow, endKey = "\x1b[C", "\x1b[F"

func TestTerminalLessonThenReviewThenRound(t *testing.T) {
	l := newLearner(t, "kata")
	term := l.open("learn", "pool")
	term.see(`1/9`)
	term.press("q")
	term.exits(exitOK)
	assert.Regexp(t, `pool +20 +new`, l.run("list"))

	term = l.open("learn", "pool")
	term.see(`1/9`)
	term.press("nnn" + endKey)
	term.see(`Answer hidden`)
	assert.NotContains(t, term.text(), "110ms")
	term.press("a")
	term.see(`110ms`)
	term.press("nnnnn" + endKey)
	term.see(`✓ finished`)
	term.press("q")
	term.exits(exitOK)
	cards, err := lesson.Cards(grader.Kata{Name: "pool"})
	require.NoError(t, err)
	assert.Regexp(t, `pool +20 +learned +- +- +`+strconv.Itoa(len(cards)), l.run("list"))

	term = l.open("review")
	for left := len(cards); left > 1; left-- {
		term.see(fmt.Sprintf(`%d to go`, left))
		term.press(" ")
		term.see(`3 good`)
		term.press("3")
	}
	term.see(`enter start the round`)
	term.press("\r")
	term.see(`Edit katas/pool/pool\.go`)
	term.press("q")
	term.exits(exitOK)
	assert.Regexp(t, `pool +20 +started +- +- +1\n`, l.run("list"))
}

func TestTerminalTrace(t *testing.T) {
	term := newLearner(t, "kata").open("trace", "pool", "--reference")
	term.see(`step 1/`)
	term.press(rightArrow)
	term.see(`step 2/`)
	term.press(endKey)
	term.see(`b, c, d, e, a`)
	term.press("q")
	term.exits(exitOK)
	term.see(`at most 2 ran at once`)
}

func TestTerminalReplay(t *testing.T) {
	l := newLearner(t, "kata")
	l.save(lostUpdateFile)
	term := l.open("trace", "pool", "--rule", "once")
	term.see(`step 1/`)
	broke := term.see(`once is broken at step (\d+)`)[1]
	term.press(rightArrow)
	term.see(`step 2/`)
	term.press("b")
	term.see(`step ` + broke + `/`)
	term.see(`▶.*✗ `)
	term.see(`─ pool\.go:\d+ ─`)
	term.press("q")
	term.exits(exitFailed)
	term.see(`once is broken in this run`)
	term.see(`--replay`)
}
