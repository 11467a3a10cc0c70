package tricky

import (
	. "sync"
	renamed `sync`
	"testing"
)

type counter[T ~int] struct {
	renamed.RWMutex
	n T
}

type guarded struct {
	*Mutex
	Once
}

func TestLocksUnderOtherNames(t *testing.T) {
	var c counter[int]
	var wg WaitGroup
	g := guarded{Mutex: new(renamed.Mutex)}
	for range 8 {
		wg.Go(func() {
			g.Do(func() { c.RWMutex.Lock(); c.n += 100; c.Unlock() })
			(*RWMutex).Lock(&c.RWMutex)
			defer c.Unlock()
			c.n++
		})
	}
	wg.Wait()
	same(t, 108, c.n)

	var locker Locker = g
	cond := Cond{L: locker}
	cond.L.Lock()
	same(t, false, g.TryLock())
	same(t, 7, OnceValue(func() int { return 7 })())
	same[any](t, 1, (&Pool{New: func() any { return 1 }}).Get())
}
