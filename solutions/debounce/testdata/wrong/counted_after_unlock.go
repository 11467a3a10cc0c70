// Looks for a Stop under the lock, but counts the run after it, so Stop can return in between.
// Breaks: stop

package debounce

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

type Debouncer[T any] struct {
	wait    time.Duration
	fn      func(T)
	running sync.WaitGroup

	mu      sync.Mutex
	timer   *time.Timer
	stopped bool
}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 {
		return nil, fmt.Errorf("debounce: wait is %v, must be above 0", wait)
	}
	if fn == nil {
		return nil, errors.New("debounce: fn is nil")
	}
	return &Debouncer[T]{wait: wait, fn: fn}, nil
}

func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	if d.timer != nil {
		d.timer.Stop()
	}
	d.timer = time.AfterFunc(d.wait, func() {
		if d.begin() {
			d.running.Add(1)
			defer d.running.Done()
			d.fn(v)
		}
	})
}

func (d *Debouncer[T]) begin() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return !d.stopped
}

func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	d.stopped = true
	if d.timer != nil {
		d.timer.Stop()
	}
	d.mu.Unlock()
	d.running.Wait()
}
