package retry

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// The suite's own backoff must not have the overflow that it looks for.
func TestBackoffMatchesExactArithmetic(t *testing.T) {
	sizes := []time.Duration{1, 2, 3, ms, 1<<30 + 1, year, 1<<62 - 1, 1 << 62, math.MaxInt64 - 1, math.MaxInt64}
	for i, base := range sizes {
		for _, most := range sizes[i:] {
			for k := 1; k <= 130; k++ {
				want := most
				exact := new(big.Int).Lsh(big.NewInt(int64(base)), uint(k-1))
				if exact.Cmp(big.NewInt(int64(most))) < 0 {
					want = time.Duration(exact.Int64())
				}
				require.Equal(t, want, policy(k, base, most).backoff(k), "Base %d, Max %d, failure %d", base, most, k)
			}
		}
	}
}

// A scenario with an invalid policy would have a right solution blamed for refusing it.
func TestOnlyBadArgsHasInvalidPolicies(t *testing.T) {
	for _, c := range cases {
		require.Equal(t, c.Rule == "bad-args", c.Scenario.Config.Invalid() != "", describe(c.Scenario))
		require.True(t, allows(c.Scenario), describe(c.Scenario))
	}
	dice := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s := generate(dice)
		require.Empty(t, s.Config.Invalid(), describe(s))
		require.True(t, allows(s), describe(s))
	}
}

func TestShrinkingStopsShortOfWhatCannotBeJudged(t *testing.T) {
	require.False(t, allows(of(policy(4, 200*year, 250*year))), "a wait of centuries")
	require.False(t, allows(of(usual(3).aheadOf(80*ms))), "a deadline that the run does not record")
}
