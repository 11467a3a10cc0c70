package workers

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Two workers and a backlog of one are given five jobs of 100ms each, and then shut down.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestAcceptsThenDrains(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const ms = time.Millisecond
		p, err := New(2, 1)
		if err != nil {
			t.Fatalf("New(2, 1): %v", err)
		}
		var finished atomic.Int32
		job := func(context.Context) {
			time.Sleep(100 * ms)
			finished.Add(1)
		}

		begin := time.Now()
		var accepted []time.Duration
		for range 5 {
			if err := p.Submit(t.Context(), job); err != nil {
				t.Errorf("Submit: %v", err)
			}
			accepted = append(accepted, time.Since(begin).Round(ms))
		}
		if want := []time.Duration{0, 0, 0, 100 * ms, 100 * ms}; !slices.Equal(accepted, want) {
			t.Errorf("the jobs were accepted at %v, want %v", accepted, want)
		}

		if err := p.Shutdown(t.Context()); err != nil {
			t.Errorf("Shutdown: %v", err)
		}
		if at, n := time.Since(begin).Round(ms), finished.Load(); at != 300*ms || n != 5 {
			t.Errorf("Shutdown returned at %v with %d jobs finished, want 300ms and 5", at, n)
		}
		if err := p.Submit(t.Context(), job); !errors.Is(err, ErrClosed) {
			t.Errorf("after Shutdown, Submit returned %v, want ErrClosed", err)
		}
	})
}
