//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

package hedge

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// replica is a try that gives its name and err after a time, unless it is cancelled first.
func replica(name string, takes time.Duration, err error) Try[string] {
	return func(ctx context.Context) (string, error) {
		select {
		case <-time.After(takes):
			return name, err
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func TestSecondTryOvertakesASlowOne(t *testing.T) {
	// Time is virtual inside synctest.Test, so the waits cost nothing.
	// The test also fails if the slow try is left running.
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		got, err := First(context.Background(), 3*time.Second, []Try[string]{
			replica("slow", time.Minute, nil),
			replica("quick", time.Second, nil),
		})
		if took := time.Since(start); got != "quick" || err != nil || took != 4*time.Second {
			t.Errorf(`First returned %q, %v after %v, want "quick", nil after 4s`, got, err, took)
		}
	})
}

func TestFailureStartsTheNextTryAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		errDown, errFull := errors.New("down"), errors.New("full")
		_, err := First(context.Background(), time.Minute, []Try[string]{
			replica("first", time.Second, errDown),
			replica("second", time.Second, errFull),
		})
		if !errors.Is(err, errDown) || !errors.Is(err, errFull) {
			t.Errorf("First returned the error %v, want one that matches both failures", err)
		}
		if took := time.Since(start); took != 2*time.Second {
			t.Errorf("First returned after %v, want 2s", took)
		}
	})
}
