package NAME

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Four calls of a second each share two slots. The clock inside synctest.Test is virtual.
func TestCallsShareTheSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, err := New(2)
		if err != nil {
			t.Fatalf("New(2): %v", err)
		}
		work := func(context.Context) error { time.Sleep(time.Second); return nil }
		begin := time.Now()
		var callers sync.WaitGroup
		for range 4 {
			callers.Go(func() {
				if err := g.Do(t.Context(), work); err != nil {
					t.Errorf("Do: %v", err)
				}
			})
		}
		callers.Wait()
		if took := time.Since(begin); took != 2*time.Second {
			t.Errorf("the calls took %v, want 2s", took)
		}
	})
}
