// Two callers of Stop can both find the channel open, and both close it.
// Breaks: terminates

package debounce

import (
	"errors"
	"sync"
	"time"
)

type Debouncer[T any] struct {
	values chan T
	quit   chan struct{}
	done   chan struct{}
}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 || fn == nil {
		return nil, errors.New("debounce: need a wait above 0 and a fn")
	}
	d := &Debouncer[T]{values: make(chan T), quit: make(chan struct{}), done: make(chan struct{})}
	go d.loop(wait, fn)
	return d, nil
}

func (d *Debouncer[T]) loop(wait time.Duration, fn func(T)) {
	defer close(d.done)
	var running sync.WaitGroup
	var latest T
	var due <-chan time.Time
	for {
		select {
		case latest = <-d.values:
			due = time.After(wait)
		case <-due:
			v := latest
			running.Go(func() { fn(v) })
		case <-d.quit:
			running.Wait()
			return
		}
	}
}

func (d *Debouncer[T]) Call(v T) {
	select {
	case d.values <- v:
	case <-d.quit:
	}
}

func (d *Debouncer[T]) Stop() {
	select {
	case <-d.quit:
	default:
		close(d.quit)
	}
	<-d.done
}
