//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

package merge

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the time-outs below cost nothing.

func TestPassesValuesOnAndThenCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tea, coffee := make(chan string, 1), make(chan string, 1)
		out := Merge(t.Context(), tea, coffee)

		coffee <- "mocha" // while the first input is silent
		expect(t, out, "mocha")
		close(coffee)
		tea <- "sencha"
		expect(t, out, "sencha")
		close(tea)
		expect(t, out, closed)
	})
}

func TestClosesWhenCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		out := Merge(ctx, make(chan string))
		time.Sleep(time.Second)
		cancel()
		expect(t, out, closed)
	})
}

const closed = "a closed channel"

func expect(t *testing.T, out <-chan string, want string) {
	t.Helper()
	select {
	case got, ok := <-out:
		if !ok {
			got = closed
		}
		if got != want {
			t.Fatalf("the consumer got %q, want %q", got, want)
		}
	case <-time.After(time.Minute):
		t.Fatalf("the consumer got nothing, want %q", want)
	}
}
