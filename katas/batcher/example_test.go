package batcher

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// Three loads arrive 10ms apart, inside one 50ms window, and share a single fetch.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestLoadsShareOneFetch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fetches atomic.Int32
		lengths := func(_ context.Context, words []string) (map[string]int, error) {
			fetches.Add(1)
			found := map[string]int{}
			for _, word := range words {
				found[word] = len(word)
			}
			return found, nil
		}
		b, err := New(lengths, 10, 50*time.Millisecond)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		begin := time.Now()
		var wg sync.WaitGroup
		for _, word := range []string{"go", "chan", "select"} {
			wg.Go(func() {
				if got, err := b.Load(t.Context(), word); got != len(word) || err != nil {
					t.Errorf("Load(%q) = %d, %v; want %d, nil", word, got, err, len(word))
				}
			})
			time.Sleep(10 * time.Millisecond)
		}
		wg.Wait()

		if took := time.Since(begin).Round(time.Millisecond); took != 50*time.Millisecond {
			t.Errorf("the loads ended after %v, want 50ms", took)
		}
		if n := fetches.Load(); n != 1 {
			t.Errorf("fetch ran %d times, want 1", n)
		}
	})
}

// Two keys fill a batch, so it does not wait out its minute. The fetch finds only one of them.
func TestFullBatchGoesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		onlyGo := func(context.Context, []string) (map[string]int, error) {
			return map[string]int{"go": 2}, nil
		}
		b, err := New(onlyGo, 2, time.Minute)
		if err != nil {
			t.Fatalf("New: %v", err)
		}

		begin := time.Now()
		var wg sync.WaitGroup
		wg.Go(func() {
			if got, err := b.Load(t.Context(), "go"); got != 2 || err != nil {
				t.Errorf(`Load("go") = %d, %v; want 2, nil`, got, err)
			}
		})
		if _, err := b.Load(t.Context(), "goto"); !errors.Is(err, ErrNotFound) {
			t.Errorf(`Load("goto") returned %v, want ErrNotFound`, err)
		}
		wg.Wait()

		if took := time.Since(begin).Round(time.Millisecond); took != 0 {
			t.Errorf("the loads ended after %v, want no wait", took)
		}
		time.Sleep(2 * time.Minute) // A goroutine may stay until its batch's maxWait is over.
	})
}
