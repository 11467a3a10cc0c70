// A waiter that has used up a wake-up takes the lock in a select that also watches ctx.Done(). If
// it leaves there, the wake-up is not passed on and the others sleep although there is room.
// Breaks: terminates

package slidingwindow

import (
	"context"
	"errors"
	"time"
)

type Limiter struct {
	window time.Duration
	wake   chan struct{} // one value for each admission that has expired
	lock   chan struct{} // guards room
	room   int
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if window <= 0 {
		return nil, errors.New("window must be above zero")
	}
	return &Limiter{
		window: window,
		wake:   make(chan struct{}, limit),
		lock:   make(chan struct{}, 1),
		room:   limit,
	}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for {
		select {
		case l.lock <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if l.room > 0 {
			l.room--
			<-l.lock
			time.AfterFunc(l.window, l.expire)
			return nil
		}
		<-l.lock

		select {
		case <-l.wake:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (l *Limiter) expire() {
	l.lock <- struct{}{}
	l.room++
	<-l.lock
	select {
	case l.wake <- struct{}{}:
	default:
	}
}
