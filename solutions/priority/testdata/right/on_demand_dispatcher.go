// A dispatcher goroutine lives only while there are callers, and owns one lane for each
// priority. It wraps the cause of a cancellation and gives fn a derived context.
// Choose: Use a dispatcher with lanes when there are few priorities, and one goroutine should own the policy.

package priority

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

type ticket struct {
	priority int
	granted  chan struct{}
	place    *list.Element // the dispatcher's own; nil once granted
}

type desk struct{ arrive, depart chan *ticket }

type Queue struct {
	limit int

	mu      sync.Mutex
	callers int
	desk    desk
}

func New(limit int) (*Queue, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return &Queue{limit: limit}, nil
}

func (q *Queue) Do(ctx context.Context, priority int, fn func(context.Context) error) error {
	d := q.enter()
	defer q.leave()

	t := &ticket{priority: priority, granted: make(chan struct{})}
	d.arrive <- t
	defer func() { d.depart <- t }()
	select {
	case <-t.granted:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return fmt.Errorf("waiting at priority %d: %w", priority, context.Cause(ctx))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return fn(ctx)
}

func (q *Queue) enter() desk {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.callers == 0 {
		q.desk = desk{arrive: make(chan *ticket), depart: make(chan *ticket)}
		go q.desk.dispatch(q.limit)
	}
	q.callers++
	return q.desk
}

func (q *Queue) leave() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.callers--
	if q.callers == 0 {
		close(q.desk.arrive)
	}
}

func (d desk) dispatch(free int) {
	lanes := map[int]*list.List{}
	unlink := func(t *ticket) {
		lanes[t.priority].Remove(t.place)
		t.place = nil
		if lanes[t.priority].Len() == 0 {
			delete(lanes, t.priority)
		}
	}
	for {
		select {
		case t, open := <-d.arrive:
			if !open {
				return
			}
			if lanes[t.priority] == nil {
				lanes[t.priority] = list.New()
			}
			t.place = lanes[t.priority].PushBack(t)
		case t := <-d.depart:
			if t.place == nil {
				free++
			} else {
				unlink(t)
			}
		}
		for ; free > 0 && len(lanes) > 0; free-- {
			top := slices.Max(slices.Collect(maps.Keys(lanes)))
			t := lanes[top].Front().Value.(*ticket)
			unlink(t)
			close(t.granted)
		}
	}
}
