package barrier

import (
	"context"
	"errors"
	"sync"
)

type Barrier struct {
	mu       sync.Mutex
	n, count int
	round    chan struct{}
}

func New(n int) (*Barrier, error) {
	if n < 1 {
		return nil, errors.New("n must be at least 1")
	}
	return &Barrier{n: n, round: make(chan struct{})}, nil
}

func (b *Barrier) Wait(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	round := b.round
	b.count++
	if b.count == b.n {
		close(round)
		b.count, b.round = 0, make(chan struct{})
	}
	b.mu.Unlock()
	select {
	case <-round:
		return nil
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.round != round {
		return nil
	}
	b.count--
	return ctx.Err()
}
