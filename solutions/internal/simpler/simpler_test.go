package simpler

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestDurationsComeToAnEnd(t *testing.T) {
	for _, d := range []time.Duration{
		1, 137 * time.Microsecond, 13370 * time.Microsecond, 1370 * time.Millisecond,
		3*time.Hour - 3*time.Millisecond, 48 * time.Hour, math.MaxInt64,
	} {
		require.NotEmpty(t, Durations(d), d)
		for _, plainer := range Durations(d) {
			require.Positive(t, plainer)
			require.Zero(t, plainer%time.Millisecond)
			require.True(t, plainer < d || Durations(plainer) == nil, "%v in place of %v", plainer, d)
		}
	}
}
