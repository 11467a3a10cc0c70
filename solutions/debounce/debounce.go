// Package debounce runs a function once a burst of calls has gone quiet.
package debounce

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

// A Debouncer passes on the last value of each burst. It is safe for concurrent use.
type Debouncer[T any] struct {
	wait    time.Duration
	fn      func(T)
	running sync.WaitGroup

	mu      sync.Mutex
	timer   *time.Timer // of the latest Call
	stopped bool
}

// New returns a Debouncer that runs fn once wait has passed with no new Call.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 {
		return nil, fmt.Errorf("debounce: wait is %v, must be above 0", wait)
	}
	if fn == nil {
		return nil, errors.New("debounce: fn is nil")
	}
	return &Debouncer[T]{wait: wait, fn: fn}, nil
}

// Call replaces any pending run with one for v, due wait from now. It never blocks.
func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	if d.timer != nil {
		d.timer.Stop()
	}
	// Each timer carries its own value, so one that has just fired cannot pick up a newer one early.
	d.timer = time.AfterFunc(d.wait, func() {
		if d.begin() {
			defer d.running.Done()
			d.fn(v)
		}
	})
}

// begin checks for Stop and counts the run in one step, so Stop either prevents a run or waits for it.
func (d *Debouncer[T]) begin() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return false
	}
	d.running.Add(1)
	return true
}

// Stop drops any pending run and waits for a running fn. Later calls of Call do nothing.
func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	d.stopped = true
	if d.timer != nil {
		d.timer.Stop()
	}
	d.mu.Unlock()
	d.running.Wait() // without the lock, which fn may need for a Call
}
