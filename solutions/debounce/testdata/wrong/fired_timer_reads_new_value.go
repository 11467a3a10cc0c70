// Keeps the value in a field. A timer that has already fired picks up the value of a Call in that instant.
// Breaks: latest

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
	latest  T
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
	d.latest = v
	d.timer = time.AfterFunc(d.wait, func() {
		if d.begin() {
			defer d.running.Done()
			d.mu.Lock()
			v := d.latest
			d.mu.Unlock()
			d.fn(v)
		}
	})
}

func (d *Debouncer[T]) begin() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return false
	}
	d.running.Add(1)
	return true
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
