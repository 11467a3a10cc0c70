package bucket

import (
	"flag"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/kit"
)

// The models count in ticks and in quarters of a token, of which one comes in each tick.
const (
	tick     = 25 * time.Millisecond
	quarters = 4
	lastTick = 40
)

var history = &kit.History{Slack: kit.Slack}

func check(t *testing.T, property func(*rapid.T, Config, []Request)) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "1000"))
	rapid.Check(t, func(t *rapid.T) {
		c := Config{Capacity: rapid.IntRange(1, 3).Draw(t, "capacity"), PerSecond: 10}
		property(t, c, rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Request {
			from := time.Duration(rapid.IntRange(0, lastTick/2).Draw(t, "from")) * tick
			waits := time.Duration(rapid.SampledFrom([]int{0, 0, 0, 1, 3, 4, 8}).Draw(t, "waits")) * tick
			return Request{Tokens: rapid.IntRange(1, c.Capacity).Draw(t, "tokens"),
				From: from, To: from + waits, Granted: rapid.IntRange(0, 4).Draw(t, "fate") < 4}
		}), 0, 7).Draw(t, "requests"))
	})
}

func granted(requests []Request, from, to time.Duration) (tokens int) {
	for _, r := range requests {
		if r.Granted && from <= r.To && r.To <= to {
			tokens += r.Tokens
		}
	}
	return tokens
}

func TestEarlyAgreesWithCountingEverySpan(t *testing.T) {
	check(t, func(t *rapid.T, c Config, requests []Request) {
		over := func(from, to time.Duration) bool {
			return from <= to && quarters*granted(requests, from, to) > quarters*c.Capacity+int((to-from)/tick)
		}
		want := false
		for _, first := range requests {
			for _, last := range requests {
				want = want || over(first.To, last.To)
			}
		}
		excess := c.Early(history, requests)
		require.Equal(t, want, excess != nil)
		if want {
			v := excess.Fault("token", "granted")
			assert.True(t, over(v.From, v.To), v.Message)
		}
	})
}

func TestSurelyEarlyAgreesWithCountingEverySpan(t *testing.T) {
	check(t, func(t *rapid.T, c Config, requests []Request) {
		over := func(from, to time.Duration) bool {
			inside := slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return r.From < from })
			return from <= to && quarters*granted(inside, from, to) > quarters*c.Capacity+int((to-from)/tick)
		}
		want := false
		for _, first := range requests {
			for _, last := range requests {
				want = want || over(first.From, last.To)
			}
		}
		excess := c.SurelyEarly(history, requests)
		require.Equal(t, want, excess != nil)
		if want {
			assert.True(t, over(excess.From, excess.To))
			assert.NotNil(t, c.Early(history, requests), "crediting each grant to its return is one way to place them")
		}
	})
}

func TestSurelyEarlyCreditsAGrantToAnyMomentOfItsRequest(t *testing.T) {
	const ms = time.Millisecond
	grant := func(tokens int, from, to time.Duration) Request {
		return Request{Tokens: tokens, From: from, To: to, Granted: true}
	}
	c := Config{Capacity: 3, PerSecond: 10}
	for name, requests := range map[string][]Request{
		"held up after its grant":  {grant(3, 0, 500*ms), grant(3, 500*ms, 500*ms)},
		"held up before its grant": {grant(3, 0, 0), grant(3, 0, 500*ms)},
		"granted halfway":          {grant(3, 0, 0), grant(3, 0, 600*ms), grant(3, 600*ms, 600*ms)},
		"early within the slack":   {grant(3, 0, 0), grant(1, 0, 100*ms-kit.Slack)},
		"refused":                  {grant(3, 0, 0), {Tokens: 3}},
	} {
		assert.Nil(t, c.SurelyEarly(history, requests), name)
	}
	assert.NotNil(t, c.SurelyEarly(history, []Request{grant(3, 0, 0), grant(3, 0, 500*ms), grant(3, 500*ms, 500*ms)}))

	turnedBack := []Request{grant(1, 0, 500*ms), grant(2, 450*ms, 450*ms), grant(3, 550*ms, 550*ms)}
	assert.Equal(t, "5 tokens were granted from 450ms to 550ms, where capacity 3 at 10 a second allows 4",
		c.SurelyEarly(history, turnedBack).Fault("token", "granted").Message)
}

func TestLateAgreesWithABucketRunTickByTick(t *testing.T) {
	check(t, func(t *rapid.T, c Config, requests []Request) {
		from := time.Duration(rapid.IntRange(0, lastTick).Draw(t, "excused")) * tick
		excused := Span{From: from, To: from + 5*tick}

		want, level := time.Duration(-1), quarters*c.Capacity
		for now := time.Duration(0); now <= lastTick*tick && want < 0; now += tick {
			level -= quarters * granted(requests, now, now)
			first := Request{From: math.MaxInt64}
			for _, r := range requests {
				ahead := r.From < first.From || r.From == first.From && r.Tokens > first.Tokens
				if r.From <= now && now < r.To && ahead {
					first = r
				}
			}
			if first.Tokens > 0 && level >= quarters*first.Tokens && (now < excused.From || now >= excused.To) {
				want = now
			}
			level = min(level+1, quarters*c.Capacity)
		}
		stall := c.Late(history, requests, []Span{excused})
		require.Equal(t, want >= 0, stall != nil)
		if stall != nil {
			assert.Equal(t, want, stall.From.Round(tick))
		}
	})
}

func TestSlackAddsUpAlongAChainAndNoFurther(t *testing.T) {
	c := Config{Capacity: 1, PerSecond: 3}
	chain := func(off time.Duration) []Request {
		requests := make([]Request, 100)
		for i := range requests {
			requests[i] = Request{Tokens: 1, To: time.Duration(i) * (c.Refill(1) + off), Granted: true}
		}
		return requests
	}
	for _, off := range []time.Duration{-kit.Slack, 0, kit.Slack} {
		assert.Nil(t, c.Early(history, chain(off)), off)
		assert.Nil(t, c.Late(history, chain(off), nil), off)
	}
	assert.NotNil(t, c.Early(history, chain(-2*kit.Slack)))
	assert.NotNil(t, c.Late(history, chain(3*kit.Slack), nil))
}

func TestExcessIsWordedWithItsSpan(t *testing.T) {
	requests := []Request{{Tokens: 2, Granted: true}, {Tokens: 1, To: 2 * tick, Granted: true}}
	v := Config{2, 10}.Early(history, requests).Fault("token", "granted")
	assert.Equal(t, "3 tokens were granted from 0ms to 50ms, where capacity 2 at 10 a second allows 2.5", v.Message)
}

func TestInvalid(t *testing.T) {
	for _, c := range InvalidConfigs {
		assert.NotEmpty(t, c.Invalid(), c)
	}
	assert.Empty(t, Config{1, 0.001}.Invalid())
}
