// One goroutine owns the timer and the value, and the others only send to it.
// Choose: Use this when more is coming, such as a maximum wait or a flush, and one select should decide it all.

package debounce

import (
	"errors"
	"sync"
	"time"
)

type Debouncer[T any] struct {
	values chan T
	stop   func()
	quit   chan struct{}
	done   chan struct{}
}

func New[T any](wait time.Duration, fn func(T)) (*Debouncer[T], error) {
	if wait <= 0 || fn == nil {
		return nil, errors.New("debounce: need a wait above 0 and a fn")
	}
	d := &Debouncer[T]{values: make(chan T), quit: make(chan struct{}), done: make(chan struct{})}
	d.stop = sync.OnceFunc(func() { close(d.quit) })
	go d.loop(wait, fn)
	return d, nil
}

func (d *Debouncer[T]) loop(wait time.Duration, fn func(T)) {
	defer close(d.done)
	var running sync.WaitGroup
	var latest T
	var due <-chan time.Time // nil while nothing is pending
	for {
		select {
		case latest = <-d.values:
			due = time.After(wait)
		case <-due:
			// fn gets a goroutine of its own, so that this one stays ready for Call.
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
	d.stop()
	<-d.done
}
