// A condition variable.
package barrier

import (
	"context"
	"errors"
	"sync"
)

type Barrier struct {
	c             *sync.Cond
	n, count, gen int
}

func New(n int) (*Barrier, error) {
	if n < 1 {
		return nil, errors.New("bad n")
	}
	return &Barrier{c: sync.NewCond(new(sync.Mutex)), n: n}, nil
}

func (b *Barrier) Wait(ctx context.Context) error {
	b.c.L.Lock()
	defer b.c.L.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	gen := b.gen
	if b.count++; b.count == b.n {
		b.count = 0
		b.gen++
		b.c.Broadcast()
	}
	defer context.AfterFunc(ctx, func() { b.c.L.Lock(); b.c.Broadcast(); b.c.L.Unlock() })()
	for gen == b.gen {
		if err := ctx.Err(); err != nil {
			b.count--
			return err
		}
		b.c.Wait()
	}
	return nil
}
