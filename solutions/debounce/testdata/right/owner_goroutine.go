// One goroutine owns the value and the timer. It runs fn in another goroutine, so it is always ready for a Call.
package debounce

import (
	"errors"
	"sync"
	"time"
)

// Debouncer runs a function once its calls have gone quiet.
type Debouncer[T any] struct {
	calls chan T
	quit  chan struct{}
	done  chan struct{}
	once  sync.Once
}

// New returns a debouncer that runs fn after wait of quiet.
func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if fn == nil || wait <= 0 {
		return nil, errors.New("debounce: need a function and a positive wait")
	}
	d := &Debouncer[T]{calls: make(chan T), quit: make(chan struct{}), done: make(chan struct{})}
	go d.loop(wait, fn)
	return d, nil
}

func (d *Debouncer[T]) loop(wait time.Duration, fn func(T)) {
	defer close(d.done)
	var running sync.WaitGroup
	defer running.Wait()
	var latest T
	var due <-chan time.Time
	for {
		select {
		case latest = <-d.calls:
			due = time.After(wait)
		case <-due:
			v := latest
			running.Go(func() { fn(v) })
		case <-d.quit:
			return
		}
	}
}

// Call schedules a run with v in place of any pending one.
func (d *Debouncer[T]) Call(v T) {
	select {
	case d.calls <- v:
	case <-d.quit:
	}
}

// Stop drops a pending run and waits for a running one.
func (d *Debouncer[T]) Stop() {
	d.once.Do(func() { close(d.quit) })
	<-d.done
}
