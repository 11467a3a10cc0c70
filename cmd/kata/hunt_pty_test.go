package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

const downArrow = "\x1b[B"

func TestTerminalWholeHunt(t *testing.T) {
	l := newLearner(t, "kata")
	l.save(chunksFile)
	pool, err := grader.Lookup("pool")
	require.NoError(t, err)
	hunts, err := pool.Hunts()
	require.NoError(t, err)
	hunt := hunts[0]

	term := l.open("hunt", "pool")
	term.see(`plain bug hunt .* 5:00 left`)
	term.press("\r")
	term.see(` 1  package pool`)
	term.press("a")
	term.see(`Which rule does it break\?`)
	assert.NotContains(t, term.text(), "✗")
	rule := slices.IndexFunc(pool.Rules, func(rule grader.Rule) bool { return rule.Name == hunt.Breaks })
	term.press(strings.Repeat(downArrow, rule+1) + "\r")
	term.see(`Yes, it breaks ` + hunt.Breaks)
	term.see(`FAIL .* as given · hunts/pool/pool\.go`)

	file := filepath.Join(l.dir, "hunts", "pool", "pool.go")
	seen, err := os.ReadFile(file)
	require.NoError(t, err)
	patches, _, err := gitdiff.Parse(strings.NewReader(hunt.Fix))
	require.NoError(t, err)
	var fixed bytes.Buffer
	require.NoError(t, gitdiff.Apply(&fixed, bytes.NewReader(seen), patches[0]))
	require.NoError(t, os.WriteFile(file, fixed.Bytes(), 0o666))
	term.exits(exitOK)
	term.see(`Fixed the bug in pool in \d:\d\d of 5:00\.\s+your answer +` + hunt.Breaks + `, which is right`)

	assert.Regexp(t, `pool +\d+ +new`, l.run("list"))
	assert.Regexp(t, `"hunts": 1,\s+"hunts_fixed": 1,\s+"hunts_spotted": 1`, l.run("stats", "--format", "json"))
	own, err := os.ReadFile(l.solution())
	require.NoError(t, err)
	assert.Contains(t, string(own), "Breaks: keeps-busy", "the learner's solution is untouched")
}

func TestTerminalMockInterview(t *testing.T) {
	l := newLearner(t, "kata")
	// Every other kata has had its mock, so the draw is known.
	var history []byte
	for _, kata := range grader.Katas() {
		if kata.Name != "pool" {
			history = fmt.Appendf(history, `{"v":1,"at":"2020-03-01T10:00:00Z","kind":"start","kata":%q,`+
				`"round":"a","limit_ms":1000,"mock":true}`+"\n", kata.Name)
		}
	}
	require.NoError(t, os.Mkdir(filepath.Join(l.dir, ".kata"), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(l.dir, ".kata", "history.jsonl"), history, 0o666))

	term := l.open("practice", "--mock")
	term.see(`pool +mock interview`)
	l.save(lostUpdateFile)
	term.see(`g grade \(3 left\)`)
	term.press("hpg")
	term.see(`FAIL .* grading 1 of 3`)
	assert.NotRegexp(t, `(?i)hint|PAUSED  |step through`, term.text())

	term.press("q")
	term.see(`Question 1 of 3, on once, which your code broke`)
	term.see(`Answer hidden`)
	term.press("ann")
	term.see(`Question 3 of 3`)
	term.press("q")
	term.exits(exitOK)
	term.see(`The interview on pool ended without a pass`)
}
