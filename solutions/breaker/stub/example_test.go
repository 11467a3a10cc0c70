package breaker

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// A service goes down and comes back, behind a breaker that two failures open for a minute.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestItOpensAndClosesAgain(t *testing.T) {
	errDown := errors.New("the service is down")
	synctest.Test(t, func(t *testing.T) {
		b, err := New(2, time.Minute)
		if err != nil {
			t.Fatalf("New(2, time.Minute): %v", err)
		}

		for _, call := range []struct {
			name          string
			after         time.Duration
			service, want error
		}{
			{"a first failure", 0, errDown, errDown},
			{"a second failure, which opens it", 0, errDown, errDown},
			{"a call in the cooldown", 59 * time.Second, nil, ErrOpen},
			{"a probe that fails", 2 * time.Second, errDown, errDown},
			{"a call in the new cooldown", 59 * time.Second, nil, ErrOpen},
			{"a probe that succeeds", 2 * time.Second, nil, nil},
			{"one failure", 0, errDown, errDown},
			{"a call while it is closed", 0, nil, nil},
		} {
			time.Sleep(call.after)
			ran := false
			err := b.Do(t.Context(), func(context.Context) error { ran = true; return call.service })
			if wantRun := call.want != ErrOpen; ran != wantRun || !errors.Is(err, call.want) {
				t.Fatalf("%s: fn ran is %t and Do gave %v, want %t and %v", call.name, ran, err, wantRun, call.want)
			}
		}
	})
}
