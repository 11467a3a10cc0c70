// Each Call starts its own numbered timer, and a callback whose number is out of date does nothing.
//
// Choose: Use this when a run that has just fallen due should still give way to a newer Call.
package debounce

import (
	"errors"
	"sync"
	"time"
)

// Debouncer runs a function once its calls have gone quiet.
type Debouncer[T any] struct {
	wait    time.Duration
	fn      func(T)
	running sync.WaitGroup

	mu      sync.Mutex
	timer   *time.Timer
	serial  uint64
	stopped bool
}

// New returns a debouncer that runs fn after wait of quiet.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if fn == nil || wait <= 0 {
		return nil, errors.New("debounce: need a function and a positive wait")
	}
	return &Debouncer[T]{wait: wait, fn: fn}, nil
}

// Call schedules a run with v in place of any pending one.
func (d *Debouncer[T]) Call(v T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stopped {
		return
	}
	if d.timer != nil {
		d.timer.Stop()
	}
	d.serial++
	serial := d.serial
	d.timer = time.AfterFunc(d.wait, func() { d.fire(serial, v) })
}

func (d *Debouncer[T]) fire(serial uint64, v T) {
	d.mu.Lock()
	if d.stopped || serial != d.serial {
		d.mu.Unlock()
		return
	}
	d.running.Add(1)
	d.mu.Unlock()
	defer d.running.Done()
	d.fn(v)
}

// Stop drops a pending run and waits for a running one.
func (d *Debouncer[T]) Stop() {
	d.mu.Lock()
	d.stopped = true
	if d.timer != nil {
		d.timer.Stop()
	}
	d.mu.Unlock()
	d.running.Wait()
}
