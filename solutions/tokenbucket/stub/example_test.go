package tokenbucket

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the waits cost nothing.
func TestBurstThenRefill(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bucket, err := New(3, 4) // holds 3 tokens, and gains one every 250ms
		if err != nil {
			t.Fatalf("New(3, 4): %v", err)
		}

		if err := bucket.Wait(t.Context(), 3); err != nil {
			t.Fatalf("Wait(3) on a new bucket: %v", err)
		}
		if bucket.Allow(1) {
			t.Fatal("Allow(1) on an empty bucket = true, want false")
		}

		time.Sleep(600 * time.Millisecond)
		if !bucket.Allow(2) {
			t.Fatal("Allow(2) with 2.4 tokens = false, want true")
		}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if bucket.Wait(ctx, 1) == nil {
			t.Fatal("Wait(1) with 0.4 tokens was granted within 100ms, want a wait of 150ms")
		}
	})
}
