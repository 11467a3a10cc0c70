package tokenbucket

import (
	"context"
	"slices"
	"sync"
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

// After a quiet minute the bucket still holds only 3 tokens. Callers then ask for 3, 3 and 1, 125ms apart.
// The small request does not overtake the large one.
func TestWaitersAreGrantedInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bucket, err := New(3, 4)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		time.Sleep(time.Minute)
		const ms = time.Millisecond
		requests := []int{3, 3, 1}
		begin := time.Now()
		granted := make([]time.Duration, len(requests))
		var wg sync.WaitGroup
		for i := range granted {
			wg.Go(func() {
				time.Sleep(time.Duration(i) * 125 * ms)
				if err := bucket.Wait(t.Context(), requests[i]); err != nil {
					t.Errorf("caller %d: %v", i, err)
				}
				granted[i] = time.Since(begin).Round(time.Millisecond)
			})
		}
		wg.Wait()

		if want := []time.Duration{0, 750 * ms, 1000 * ms}; !slices.Equal(granted, want) {
			t.Errorf("the callers were granted at %v, want %v", granted, want)
		}
	})
}
