package slidingwindow

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the waits cost nothing.
func TestTwoCallsInAnySecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiter, err := New(2, time.Second)
		if err != nil {
			t.Fatalf("New(2, time.Second): %v", err)
		}
		admittedSoon := func() bool {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			return limiter.Wait(ctx) == nil
		}

		for call := 1; call <= 2; call++ {
			if !admittedSoon() {
				t.Fatalf("call %d was not admitted, though the window had room", call)
			}
		}
		if admittedSoon() {
			t.Fatal("call 3 was admitted within 100ms, want a wait of 1s")
		}
		time.Sleep(2 * time.Second)
		if !admittedSoon() {
			t.Fatal("a call after a quiet window was not admitted")
		}
	})
}
