package keylock

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"example.com/inflight/grader/kit"
)

// load is a way to use thousands of keys, one after another.
type load uint8

const (
	noLoad load = iota
	inTurn
	givingUp
)

const (
	turns, givingUpTurns = 20_000, 4000
	mostGrowth           = 256 << 10
	// heartbeat is how many turns make one event, which tells the grader that the run is alive.
	heartbeat = 100
)

func (l load) String() string {
	return [...]string{
		inTurn:   "20,000 calls in turn, each with a new key; every second fn fails",
		givingUp: "4,000 times, a call holds a new key while another, with that and two more new keys, gives up",
	}[l]
}

// growth is what a load added to the live heap, in bytes.
type growth int

func measureHeap(r *kit.Run, l load, locks Locks) {
	_ = r.Call(kit.Lane{Label: "callers"}, kit.Cancel{}, func(context.Context) error {
		defer runtime.KeepAlive(locks)
		start := r.LiveHeap()
		for turn := range [...]int{inTurn: turns, givingUp: givingUpTurns}[l] {
			if key := fmt.Sprintf("key-%012d", turn); l == givingUp {
				giveUp(locks, key)
			} else {
				_ = locks.Do(context.Background(), []string{key}, func(context.Context) error {
					return outcomes[turn%2]
				})
			}
			if (turn+1)%heartbeat == 0 {
				r.SleepUntil(r.Now() + ms) // so that any clearing up in the background can be done
				r.Record(struct{}{})
			}
		}
		r.Record(growth(r.LiveHeap() - start))
		return nil
	})
}

var outcomes = [2]error{nil, errors.New("failed")}

// giveUp has one call hold key, and another wait for it until its context ends.
func giveUp(locks Locks, key string) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	time.AfterFunc(ms, func() {
		_ = locks.Do(ctx, []string{"a" + key, key, "z" + key}, func(context.Context) error { return nil })
	})
	_ = locks.Do(context.Background(), []string{key}, func(context.Context) error {
		time.Sleep(2 * ms)
		cancel()
		time.Sleep(ms)
		return nil
	})
}

func checkMemory(h *kit.History) *kit.Fault {
	grown := kit.Records[growth](h)
	if len(grown) == 0 || grown[0].Value < mostGrowth {
		return nil
	}
	return kit.Faultf("memory", "with every key free again, the live heap had grown by %d KB; it must be under %d KB",
		grown[0].Value>>10, mostGrowth>>10).
		WithHint("What is kept for a key that nobody holds or waits for? Who removes it, on each way out of Do?")
}
