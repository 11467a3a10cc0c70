// Expired admissions are announced on a channel with room for one signal. If two callers have
// found the window full but are not yet asleep, two signals merge and one caller sleeps on.
// Breaks: on-time

package slidingwindow

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Limiter struct {
	window time.Duration
	wake   chan struct{}

	mu   sync.Mutex
	room int
}

func New(limit int, window time.Duration) (*Limiter, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	if window <= 0 {
		return nil, errors.New("window must be above zero")
	}
	return &Limiter{window: window, wake: make(chan struct{}, 1), room: limit}, nil
}

func (l *Limiter) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for !l.admit() {
		select {
		case <-l.wake:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (l *Limiter) admit() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.room == 0 {
		return false
	}
	l.room--
	time.AfterFunc(l.window, l.expire)
	return true
}

func (l *Limiter) expire() {
	l.mu.Lock()
	l.room++
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}
