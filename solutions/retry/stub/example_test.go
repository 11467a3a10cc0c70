//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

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

// The waits are 1s, 2s and, capped by Max, 3s. None follows the last attempt.
func TestGivesUpAfterTheLastAttempt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		errDown := errors.New("unavailable")
		attempts := 0
		down := func(context.Context) (string, error) {
			attempts++
			return "", errDown
		}

		begin := time.Now()
		_, err := Do(t.Context(), Policy{Attempts: 4, Base: time.Second, Max: 3 * time.Second}, down)
		took := time.Since(begin).Round(time.Millisecond)
		if !errors.Is(err, errDown) || attempts != 4 || took != 6*time.Second {
			t.Errorf("Do returned %v after %d attempts and %v, want %v after 4 and 6s", err, attempts, took, errDown)
		}
	})
}

func TestCancellationEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(50*time.Millisecond, cancel)
		down := func(context.Context) (string, error) { return "", errors.New("unavailable") }

		begin := time.Now()
		_, err := Do(ctx, Policy{Attempts: 4, Base: time.Second, Max: time.Minute}, down)
		took := time.Since(begin).Round(time.Millisecond)
		if !errors.Is(err, context.Canceled) || took != 50*time.Millisecond {
			t.Errorf("Do returned %v after %v, want context.Canceled after 50ms", err, took)
		}
	})
}
