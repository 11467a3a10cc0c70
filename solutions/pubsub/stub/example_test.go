package pubsub

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// Time is virtual inside synctest.Test, so the time-outs below cost nothing.

func TestASlowSubscriberMissesWhatDoesNotFit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := newHub(t, 2)
		quick, slow := subscribe(t, t.Context(), hub), subscribe(t, t.Context(), hub)
		for _, news := range []string{"one", "two", "three"} {
			// If synctest reports a deadlock here, Publish is waiting for the slow one.
			if err := hub.Publish(news); err != nil {
				t.Fatalf("Publish failed: %v", err)
			}
			expect(t, quick, news)
			time.Sleep(time.Second)
		}

		hub.Close()
		expect(t, quick, closed)
		expect(t, slow, "one", "two", closed)
		if err := hub.Publish("four"); !errors.Is(err, ErrClosed) {
			t.Errorf("after Close, Publish returned %v, want ErrClosed", err)
		}
	})
}

func TestCancellingEndsASubscription(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		ch := subscribe(t, ctx, newHub(t, 1))
		cancel()
		expect(t, ch, closed)
	})
}

func newHub(t *testing.T, buffer int) *Hub[string] {
	t.Helper()
	hub, err := New[string](buffer)
	if err != nil {
		t.Fatalf("New failed: %v", err)
	}
	t.Cleanup(hub.Close)
	return hub
}

func subscribe(t *testing.T, ctx context.Context, hub *Hub[string]) <-chan string {
	t.Helper()
	ch, err := hub.Subscribe(ctx)
	if err != nil {
		t.Fatalf("Subscribe failed: %v", err)
	}
	return ch
}

const closed = "a closed channel"

func expect(t *testing.T, ch <-chan string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		select {
		case got, ok := <-ch:
			if !ok {
				got = closed
			}
			if got != want {
				t.Fatalf("a subscriber got %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("a subscriber got nothing, want %q", want)
		}
	}
}
