//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

package timebox

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the sleeps below cost nothing.

func TestReturnsWhatAQuickFunctionReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		got, err := Do(t.Context(), time.Minute, func() (string, error) {
			time.Sleep(time.Second)
			return "tea", nil
		})
		if got != "tea" || err != nil {
			t.Errorf(`Do returned %q and %v, want "tea" and no error`, got, err)
		}
		if took := time.Since(start); took != time.Second {
			t.Errorf("Do took %v, want 1s, as fn did", took)
		}
	})
}

func TestGivesUpOnASlowFunction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := Do(t.Context(), time.Second, func() (string, error) {
			time.Sleep(time.Minute)
			return "tea", nil
		})
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Do returned the error %v, want context.DeadlineExceeded", err)
		}
		if took := time.Since(start); took != time.Second {
			t.Errorf("Do took %v, want 1s, which is the limit", took)
		}
		// This lets fn finish. If synctest then says "blocked goroutines remain", one of yours has leaked.
		time.Sleep(time.Hour)
	})
}
