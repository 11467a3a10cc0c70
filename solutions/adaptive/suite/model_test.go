package adaptive

import (
	"flag"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/pace"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// plainLimiter is the brief's arithmetic, one outcome at a time, with every throttle halving.
type plainLimiter struct {
	config
	rate                pace.Rate
	successes, failures int
}

func (l *plainLimiter) count(k kind) {
	successes, failures := 0, 0
	switch {
	case k == throttle:
		l.rate /= 2
	case k == success && l.successes == 9:
		l.rate *= 1.1
	case k == success:
		successes = l.successes + 1
	case l.failures == 2:
		l.rate *= 0.8
	default:
		failures = l.failures + 1
	}
	l.rate, l.successes, l.failures = min(max(l.rate, l.min), l.max), successes, failures
}

func TestModelAcceptsAnyOrderWithinAnInstantAndNoOtherRate(t *testing.T) {
	kinds := rapid.SampledFrom(append(slices.Repeat([]kind{success}, 9), failure, failure, throttle))
	rapid.Check(t, func(t *rapid.T) {
		limiter := plainLimiter{config: config{10, 2, 11.5}, rate: 10}
		instants := []instant{{rate: 10}}
		for i, group := range rapid.SliceOfN(rapid.SliceOfN(kinds, 1, 4), 1, 15).Draw(t, "outcomes") {
			now := instant{at: time.Duration(i+1) * time.Second}
			for _, k := range group {
				now.outcomes = append(now.outcomes, outcome{kind: k, started: now.at - ms})
			}
			for _, k := range rapid.Permutation(group).Draw(t, "order") {
				limiter.count(k)
			}
			now.rate = limiter.rate
			instants = append(instants, now)
		}
		m := model{config: limiter.config, history: new(kit.History)}
		_, wrong := m.follow(instants)
		require.Nil(t, wrong)

		spoilt := rapid.IntRange(0, len(instants)-1).Draw(t, "spoilt")
		instants[spoilt].rate *= 1 + 1e-8
		_, wrong = m.follow(instants)
		require.NotNil(t, wrong)
		require.Equal(t, spoilt, wrong.index)
	})
}

func TestThrottlesAgainstTheLastHalving(t *testing.T) {
	lenient := model{config: roomy, history: new(kit.History)}
	strict := lenient
	strict.overlap = restartsStreaks
	before := state{rate: 10, streak: 4, halved: 2}
	kept, halved := state{rate: 10, halved: 2}, state{rate: 5, halved: 4}

	assert.Equal(t, []state{kept}, strict.afterThrottle(before, 1, 4), "started before it")
	assert.Equal(t, []state{kept, halved}, strict.afterThrottle(before, 2, 4), "started at that instant")
	assert.Equal(t, []state{halved}, strict.afterThrottle(before, 3, 4), "started after it")
	assert.Equal(t, []state{kept, halved}, lenient.afterThrottle(before, 1, 4), "outside strict grading")
	assert.Equal(t, []state{{rate: 1, halved: 2}, {rate: 1, halved: 4}},
		strict.afterThrottle(state{rate: 1, halved: 2}, 3, 4), "at Min")
}
