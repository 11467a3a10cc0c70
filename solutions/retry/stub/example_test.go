package retry

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestBacksOffUntilSuccess(t *testing.T) {
	// Time is virtual inside synctest.Test, so the waits cost nothing.
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var starts []time.Duration
		flaky := func(context.Context) (string, error) {
			starts = append(starts, time.Since(start).Round(time.Millisecond))
			if len(starts) < 3 {
				return "", errors.New("unavailable")
			}
			return "paid", nil
		}

		got, err := Do(t.Context(), Policy{Attempts: 5, Base: time.Second, Max: time.Minute}, flaky)
		if got != "paid" || err != nil {
			t.Errorf("Do gave %q and error %v, want paid and no error", got, err)
		}
		if want := []time.Duration{0, time.Second, 3 * time.Second}; !slices.Equal(starts, want) {
			t.Errorf("attempts started at %v, want %v", starts, want)
		}
	})
}
