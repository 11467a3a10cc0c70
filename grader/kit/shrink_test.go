package kit

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

type (
	flavour uint8
	rate    float64

	// settings has a field of each kind that the shrinker knows.
	settings struct {
		Limit
		Wait    time.Duration
		Eager   bool
		Flavour flavour
		Rate    rate
		Cancel  Cancel
		Loads   []Script
		kept    int
	}
)

func (r rate) Simpler() []rate {
	if r == 10 {
		return nil
	}
	return []rate{10}
}

func TestShrinkingEndsAndKeepsAScenarioSound(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		dice := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		step := Pick(dice, 10*ms, time.Second/3, time.Hour-ms, 142857)
		s := Of(settings{
			Limit: Pick[Limit](dice, -1, 0, 3, math.MaxInt), Wait: step, Eager: true, Flavour: 2, Rate: 0.3,
			Cancel: Cancel{WithCause, step}, Loads: []Script{{Takes: step, Err: ErrOwn}, {OnCancel: Ignore}}, kept: 7,
		}, RandomScripted[int](dice, step)...)
		invalid := s.invalid()
		for steps := 0; len(s.smaller()) > 0; steps++ {
			require.Less(t, steps, 200, "%s", s)
			before, smaller := s.String(), s.smaller()
			require.Equal(t, before, s.String(), "the original is left alone")
			// The last is the least bold, so it makes for the longest way down.
			s = Pick(dice, smaller[len(smaller)-1], Pick(dice, smaller...))
			require.Equal(t, invalid, s.invalid())
			for _, a := range s.Actors {
				require.True(t, !a.Cancel.timed() || a.Cancel.At >= a.At, "%s", s)
			}
		}
		require.Len(t, s.Config.Loads, 1)
		require.Equal(t, settings{Limit: min(s.Config.Limit, 1), Rate: 10, Loads: s.Config.Loads, kept: 7}, s.Config)
	})
}

func TestShrinkingFindsTheActorsThatMatter(t *testing.T) {
	s := Of(Limit(9), At[int](0).Runs(13370*time.Microsecond).CauseAt(time.Hour).With(40).Times(10_000)...)
	s.Actors[0] = s.Actors[0].Fails()
	fails := func(s Scenario[Limit, int]) bool { return len(s.Actors) > 1 && s.Actors[0].Script.Err != nil }
	for shrunk := true; shrunk; {
		shrunk = false
		for _, smaller := range s.smaller() {
			if shrunk = fails(smaller); shrunk {
				s = smaller
				break
			}
		}
	}
	assert.Equal(t, "limit 1; a at 0ms (1, runs 10ms then fails), b at 0ms (1, runs 10ms)", s.String())
}

func TestAwkwardTimesShrinkToPlainOnes(t *testing.T) {
	at := At[struct{}]
	var texts []string
	for _, all := range plainerTimes([]Actor[struct{}]{at(0).Runs(24 * time.Hour), at(3*time.Hour - 3*ms)}) {
		texts = append(texts, Of(struct{}{}, all...).String())
	}
	assert.Equal(t, "a at 0ms (runs 20ms), b at 10ms", texts[0])
	assert.Contains(t, texts, "a at 0ms (runs 24h0m0s), b at 3h0m0s")
	assert.Empty(t, plainerTimes([]Actor[struct{}]{at(0).Runs(150 * ms), at(ms).CancelAt(25 * ms)}))
}

func TestTheLongestTimeShrinksOnlyToShorterOnes(t *testing.T) {
	for _, plain := range plainer(math.MaxInt64) {
		require.Positive(t, plain)
		require.Less(t, plain, time.Duration(math.MaxInt64))
	}
}
