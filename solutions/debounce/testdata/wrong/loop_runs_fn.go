// The goroutine that receives calls also runs fn, and a buffer hides that for a while.
// Breaks: non-blocking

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
	d := &Debouncer[T]{values: make(chan T, 1024), quit: make(chan struct{}), done: make(chan struct{})}
	d.stop = sync.OnceFunc(func() { close(d.quit) })
	go d.loop(wait, fn)
	return d, nil
}

func (d *Debouncer[T]) loop(wait time.Duration, fn func(T)) {
	defer close(d.done)
	var latest T
	var due <-chan time.Time
	for {
		select {
		case latest = <-d.values:
			due = time.After(wait)
		case <-due:
			fn(latest)
		case <-d.quit:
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
