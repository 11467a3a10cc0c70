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
				if exact := new(big.Int).Lsh(big.NewInt(int64(base)), uint(k-1)); exact.Cmp(big.NewInt(int64(most))) < 0 {
					want = time.Duration(exact.Int64())
				}
				require.Equal(t, want, policy(k, base, most).backoff(k), "Base %d, Max %d, failure %d", base, most, k)
			}
		}
	}
}

// A smaller scenario with an invalid policy would have a right solution blamed for refusing it.
func TestShrinkingEndsAndKeepsThePolicyValid(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s := generate(dice)
		for steps := 0; len(s.Smaller()) > 0; steps++ {
			require.Less(t, steps, 100, "%s", s)
			smaller := s.Smaller()
			s = smaller[dice.IntN(len(smaller))]
			require.True(t, s.Attempts >= 1 && s.Base > 0 && s.Max >= s.Base, "%s", s)
		}
	}
}
