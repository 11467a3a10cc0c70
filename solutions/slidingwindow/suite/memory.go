package slidingwindow

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"example.com/inflight/grader/sim"
)

// soak is a way for one caller to be admitted thousands of times.
type soak int

const (
	noSoak     soak = iota
	flatOut         // it waits whenever the window is full
	belowLimit      // it never has to wait
)

func (s soak) String() string {
	return [...]string{flatOut: "; one caller calls again and again", belowLimit: "; one caller calls at half that pace"}[s]
}

// checkpoints are the numbers of admissions at which the heap is measured. Each
// is at least thrice the last, so a log that doubles grows between any two. One
// that is trimmed only every few thousand admissions has levelled off by the last.
var checkpoints = []int{1000, 4000, 12_000, 36_000}

const (
	// leastGrowth, in bytes an admission, is half of the smallest useful timestamp.
	leastGrowth = 2
	// heartbeat is how many admissions make one event, which tells the engine that the run is alive.
	heartbeat = 250
)

// heaps is the live heap at each checkpoint, up to the first at which it had not grown.
type heaps struct{ bytes []int }

func (h *heaps) measure(r *sim.Run, c config, limiter Limiter) {
	_ = r.Call(sim.CallPlan{Label: "caller"}, func(ctx context.Context) error {
		defer runtime.KeepAlive(limiter)
		var beats sim.Log[struct{}]
		for admitted := 1; h.growing() && len(h.bytes) < len(checkpoints); admitted++ {
			if err := limiter.Wait(ctx); err != nil {
				return err
			}
			if admitted%heartbeat == 0 {
				beats.Add(r, struct{}{})
			}
			if admitted == checkpoints[len(h.bytes)] {
				h.bytes = append(h.bytes, sim.LiveHeap())
			}
			if c.soak == belowLimit && admitted%(c.limit/2) == 0 {
				time.Sleep(c.window + time.Millisecond)
			}
		}
		return nil
	})
}

func (h *heaps) growing() bool {
	i := len(h.bytes) - 1
	return i < 1 || h.bytes[i]-h.bytes[i-1] >= leastGrowth*(checkpoints[i]-checkpoints[i-1])
}

// bounded holds unless the heap grew from every checkpoint to the next.
func (h *heaps) bounded() *sim.Violation {
	if len(h.bytes) < len(checkpoints) || !h.growing() {
		return nil
	}
	last := len(checkpoints) - 1
	v := &sim.Violation{
		Message: fmt.Sprintf("memory in use grew by about %d bytes an admission, over %d admissions",
			(h.bytes[last]-h.bytes[0])/(checkpoints[last]-checkpoints[0]), checkpoints[last]),
		Hint:    "Which past admissions can still hold a caller back? What keeps the others reachable?",
		Details: []string{"admissions   growth"},
	}
	for i, bytes := range h.bytes {
		v.Details = append(v.Details, fmt.Sprintf("%10d %5d kB", checkpoints[i], (bytes-h.bytes[0])/1000))
	}
	return v
}
