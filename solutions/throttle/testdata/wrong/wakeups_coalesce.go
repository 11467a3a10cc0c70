// Freed slots are announced on a channel that holds one wake-up, so of two at once, one can be lost.
// Breaks: on-time

package throttle

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"
)

const maxInterval = 1 << 62

type Queue struct {
	interval time.Duration
	slots    *slots

	turn gate
	last time.Time
}

func New(limit int, perSecond float64) (*Queue, error) {
	if limit < 1 {
		return nil, fmt.Errorf("throttle: limit is %d, must be at least 1", limit)
	}
	if perSecond <= 0 || math.IsNaN(perSecond) || math.IsInf(perSecond, 0) {
		return nil, fmt.Errorf("throttle: rate is %v, must be finite and above zero", perSecond)
	}
	return &Queue{
		interval: time.Duration(min(math.Ceil(float64(time.Second)/perSecond), maxInterval)),
		slots:    &slots{free: limit, wake: make(chan struct{}, 1)},
		turn:     make(gate, 1),
	}, nil
}

func (q *Queue) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := q.slots.enter(ctx); err != nil {
		return err
	}
	defer q.slots.leave()
	if err := q.pace(ctx); err != nil {
		return err
	}
	return fn(ctx)
}

func (q *Queue) pace(ctx context.Context) error {
	if err := q.turn.enter(ctx); err != nil {
		return err
	}
	defer q.turn.leave()
	if wait := q.interval - time.Since(q.last); wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	q.last = time.Now()
	return nil
}

type gate chan struct{}

func (g gate) enter(ctx context.Context) error {
	select {
	case g <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g gate) leave() { <-g }

type slots struct {
	mu   sync.Mutex
	free int
	wake chan struct{}
}

func (s *slots) enter(ctx context.Context) error {
	for !s.try() {
		select {
		case <-s.wake:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (s *slots) try() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.free == 0 {
		return false
	}
	s.free--
	return true
}

func (s *slots) leave() {
	s.mu.Lock()
	s.free++
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}
