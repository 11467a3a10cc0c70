package buffer

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A producer puts four values into a buffer of capacity 2, and a consumer takes one every 100ms.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestAFullBufferHoldsTheProducerBack(t *testing.T) {
	const ms = time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		b, err := New[int](2)
		if err != nil {
			t.Fatalf("New(2): %v", err)
		}
		defer b.Close()

		begin := time.Now()
		var puts []time.Duration
		var wg sync.WaitGroup
		wg.Go(func() {
			for v := 1; v <= 4; v++ {
				if err := b.Put(t.Context(), v); err != nil {
					t.Errorf("Put(%d): %v", v, err)
				}
				puts = append(puts, time.Since(begin).Round(ms))
			}
		})
		for want := 1; want <= 4; want++ {
			time.Sleep(100 * ms)
			if v, err := b.Take(t.Context()); v != want || err != nil {
				t.Errorf("Take gave %d and %v, want %d and no error", v, err, want)
			}
		}
		wg.Wait()

		if want := []time.Duration{0, 0, 100 * ms, 200 * ms}; !slices.Equal(puts, want) {
			t.Errorf("the Puts returned at %v, want %v", puts, want)
		}
	})
}

func TestCloseKeepsWhatIsLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, err := New[string](2)
		if err != nil {
			t.Fatalf("New(2): %v", err)
		}
		if err := b.Put(t.Context(), "early"); err != nil {
			t.Errorf("Put: %v", err)
		}
		b.Close()

		if err := b.Put(t.Context(), "late"); !errors.Is(err, ErrClosed) {
			t.Errorf("after Close, Put gave %v, want ErrClosed", err)
		}
		if v, err := b.Take(t.Context()); v != "early" || err != nil {
			t.Errorf(`after Close, the first Take gave %q and %v, want "early" and no error`, v, err)
		}
		if v, err := b.Take(t.Context()); !errors.Is(err, ErrClosed) {
			t.Errorf("after Close, the second Take gave %q and %v, want ErrClosed", v, err)
		}
	})
}
