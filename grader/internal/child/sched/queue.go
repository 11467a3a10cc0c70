package sched

import (
	"math"

	"example.com/inflight/grader/internal/wire"
)

// Ranks from heldRank up are those of pre-empted goroutines, in the order in which they were.
const heldRank = 1 << 62

// waiting is a heap of the goroutines that are ready, by rank. The runtime
// fills it where nothing may be allocated, so it is made big enough beforehand.
var waiting []*goroutine

type queue struct {
	size       int
	candidates int // those in the heap that are not Last
	held       int // those that are Held
	arrivals   int
	current    *goroutine
	justHeld   *goroutine
}

//go:norace
func (q *queue) reset(size int) {
	if need := 2*spareGoroutines + goroutinesEach*size; len(waiting) < need {
		waiting = make([]*goroutine, need)
	}
}

// ready ranks by birth and not by the order of waking, which follows that of a map when a context is cancelled.
//
//go:norace
func ready(g *goroutine) {
	q := &run.queue
	if g == q.justHeld {
		return // see next
	}
	q.arrivals++
	g.ReadyAt = q.arrivals
	switch order := run.Schedule.Order; {
	case g.Last:
		g.Rank = math.MaxUint64
	case g.Held && !g.Brief:
		g.Rank = heldRank + uint64(q.arrivals)
	case order == wire.OldestFirst, order == wire.TimersFirst && g.Timer:
		g.Rank = uint64(g.ID)
	case order == wire.TimersFirst:
		g.Rank = heldRank/2 + uint64(g.ID)
	case order == wire.NewestFirst:
		g.Rank = heldRank - uint64(g.ID)
	default:
		g.Rank = mix(uint64(order)<<32^uint64(g.ID))>>2 | 1
	}
	if !g.Last {
		q.candidates++
	}
	if g.Held {
		q.held++
	}
	if q.current != nil && q.current != g {
		q.current.Unmarked = false // there is now someone new who could go before it
	}
	waiting[q.size] = g
	q.size++
	q.rise(q.size - 1)
}

// next hands the baton on.
//
//go:norace
func next() *goroutine {
	q := &run.queue
	if q.size == 0 || stopped {
		return nil
	}
	// Going straight back to one that was just pre-empted would undo that, so it is queued only after the pick.
	paused := q.justHeld
	q.justHeld, q.current = nil, nil
	g := q.pop()
	for turns := q.candidates; turns > 0 && q.candidates > 0 && run.Stall == 0; turns-- {
		pick := decide(g, wire.Site{Point: g.Point, Choice: wire.OnWaking}, pauseOptions())
		if pick == 0 {
			break
		}
		if run.Traced {
			journal.add(g, wire.Paused, 0)
		}
		other := q.pop()
		if paused != nil {
			ready(paused)
		}
		g.Held, g.Brief = true, pick == wire.BriefPause
		g, paused = other, g
	}
	if paused != nil {
		ready(paused)
	}
	run.Steps += switchCost
	g.Held, g.Unmarked, q.current = false, g.PlainOp, g
	return g
}

// pauseOptions counts not pausing too. With only one other ready, a brief pause differs too little from a long one.
//
//go:norace
func pauseOptions() int { return 1 + min(run.candidates, wire.BriefPause) }

// preempt needs another goroutine to be ready.
//
//go:norace
func preempt(g *goroutine, pick int) {
	g.Held, g.Brief, g.PlainOp, run.justHeld = true, pick == wire.BriefPause, false, g
	rt.Yield()
}

// shareFairly makes a goroutine that has run for long give way to the one that has been ready for longest.
// Without it, a spin lock would wait for ever for a holder that is pre-empted.
//
//go:norace
func shareFairly(g *goroutine) {
	q := &run.queue
	oldest := -1
	for i, other := range waiting[:q.size] {
		if !other.Last && (oldest < 0 || other.ReadyAt < waiting[oldest].ReadyAt) {
			oldest = i
		}
	}
	if oldest >= 0 {
		waiting[oldest].Rank = 0
		q.rise(oldest)
		preempt(g, wire.LongPause)
	}
}

//go:norace
func (q *queue) rise(i int) {
	for parent := (i - 1) / 2; i > 0 && waiting[i].Rank < waiting[parent].Rank; i, parent = parent, (parent-1)/2 {
		waiting[i], waiting[parent] = waiting[parent], waiting[i]
	}
}

// pop is written out because container/heap is seen by the race detector.
//
//go:norace
func (q *queue) pop() *goroutine {
	first := waiting[0]
	q.size--
	waiting[0] = waiting[q.size]
	for i, child := 0, 1; child < q.size; i, child = child, 2*child+1 {
		if child+1 < q.size && waiting[child+1].Rank < waiting[child].Rank {
			child++
		}
		if waiting[i].Rank <= waiting[child].Rank {
			break
		}
		waiting[i], waiting[child] = waiting[child], waiting[i]
	}
	if !first.Last {
		q.candidates--
	}
	if first.Held {
		q.held--
	}
	return first
}
