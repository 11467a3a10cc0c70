package practice

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/round"
)

func TestHowARoundBegins(t *testing.T) {
	waiting := []history.Record{started("a", true)}
	waitingOnOwnCode := []history.Record{started("a", false)}
	solved := []history.Record{started("a", true), passed("a", time.Second)}
	type outcome struct{ offered, resumed, kept, saved, replaced bool }
	for name, test := range map[string]struct {
		past    []history.Record
		hasCode bool
		request Request
		want    outcome
		left    time.Duration
	}{
		"the first":          {nil, false, Request{}, outcome{}, pool.Time},
		"on unsolved code":   {nil, true, Request{}, outcome{kept: true}, pool.Time},
		"on solved code":     {solved, true, Request{}, outcome{offered: true, kept: true}, pool.Time},
		"solved and reset":   {solved, false, Request{}, outcome{}, pool.Time},
		"told to keep":       {solved, true, Request{Code: KeepCode}, outcome{kept: true}, pool.Time},
		"one is waiting":     {waiting, true, Request{}, outcome{resumed: true}, time.Minute},
		"of the same length": {waiting, true, Request{Limit: time.Minute}, outcome{resumed: true}, time.Minute},
		"of another length":  {waiting, false, Request{Limit: time.Hour}, outcome{replaced: true}, time.Hour},
		"told to restart": {
			waiting, true, Request{Code: FreshStub}, outcome{saved: true, replaced: true}, pool.Time,
		},
		"made strict": {waiting, false, Request{Strict: true}, outcome{replaced: true}, pool.Time},
		"a mock":      {waiting, true, Request{Mock: true}, outcome{saved: true, replaced: true}, pool.Time},
		"from memory": {waiting, true, Request{Code: FromMemory}, outcome{resumed: true}, time.Minute},
		"from memory, but the waiting round was not": {
			waitingOnOwnCode, true, Request{Code: FromMemory}, outcome{saved: true, replaced: true}, pool.Time,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t)
			record(t, s, pool, test.past...)
			if test.hasCode {
				writeCode(t, s)
			}
			plan, err := s.Plan(pool, test.request)
			require.NoError(t, err)
			defer plan.Close()
			o, err := plan.Start()
			require.NoError(t, err)
			assert.Equal(t, test.want, outcome{plan.OfferStub, o.Resumed, o.KeptCode, o.Old.SavedTo != "", o.Replaced})
			assert.Equal(t, test.left, o.Round.Left())
		})
	}
}

func TestAnAcceptedOfferCopiesTheCodeAndStartsFromTheStub(t *testing.T) {
	s := newSession(t)
	record(t, s, pool, started("a", true), passed("a", time.Second))
	writeCode(t, s)
	plan, err := s.Plan(pool, Request{})
	require.NoError(t, err)
	defer plan.Close()
	assert.Len(t, progressOf(t, s, pool).Rounds, 1, "planning records nothing")

	plan.Fresh = true
	opening, err := plan.Start()
	require.NoError(t, err)
	saved, err := os.ReadFile(filepath.Join(s.Workspace.Root, opening.Old.SavedTo, "pool.go"))
	require.NoError(t, err)
	assert.Equal(t, "mine", string(saved))
	assert.True(t, progressOf(t, s, pool).Rounds[1].FromStub)
}

func TestAPlanHoldsItsKataUntilItIsClosed(t *testing.T) {
	s := newSession(t)
	first, err := s.Plan(pool, Request{})
	require.NoError(t, err)
	_, err = s.Plan(pool, Request{})
	assert.ErrorIs(t, err, round.ErrRunning)
	require.NoError(t, first.Close())
	second, err := s.Plan(pool, Request{})
	require.NoError(t, err)
	assert.NoError(t, second.Close())
}
