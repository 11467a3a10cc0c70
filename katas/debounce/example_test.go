//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

package debounce

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunsOnceAfterABurst(t *testing.T) {
	// Time is virtual inside synctest.Test, so the sleeps below cost nothing.
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		runs := make(chan string, 10)
		d, err := New(3*time.Second, func(text string) { runs <- fmt.Sprint(text, " at ", time.Since(start)) })
		if err != nil {
			t.Fatalf("New failed: %v", err)
		}
		defer d.Stop()

		for _, text := range []string{"g", "go", "gopher"} {
			d.Call(text)
			time.Sleep(2 * time.Second)
		}
		time.Sleep(time.Minute)

		if len(runs) != 1 {
			t.Fatalf("fn ran %d times after calls at 0s, 2s and 4s with a wait of 3s, want once", len(runs))
		}
		if got, want := <-runs, "gopher at 7s"; got != want {
			t.Errorf("fn ran with %s, want %s", got, want)
		}
	})
}

func TestStopWaitsForARunAndDropsTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		ended := make(chan string, 10)
		d, err := New(3*time.Second, func(text string) {
			time.Sleep(2 * time.Second)
			ended <- text
		})
		if err != nil {
			t.Fatalf("New failed: %v", err)
		}

		d.Call("runs from 3s to 5s")
		time.Sleep(4 * time.Second)
		d.Call("is dropped")
		d.Stop()
		if got := time.Since(start); got != 5*time.Second {
			t.Errorf("Stop returned at %v, want 5s, when the running fn ends", got)
		}

		time.Sleep(time.Minute)
		if len(ended) != 1 {
			t.Errorf("fn ran %d times, want once: Stop drops the pending run", len(ended))
		}
	})
}
