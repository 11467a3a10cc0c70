package slidingwindow

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"example.com/inflight/grader/kit"
)

// load is a way for one caller to be admitted thousands of times.
type load uint8

const (
	noLoad     load = iota
	flatOut         // it waits whenever the window is full
	belowLimit      // it never has to wait
)

func (l load) String() string {
	return [...]string{
		flatOut: "; one caller calls again and again", belowLimit: "; one caller calls at half that pace",
	}[l]
}

// checkpoints are the numbers of admissions at which the heap is measured. Each
// is at least thrice the last, so a log that doubles grows between any two. One
// that is trimmed only every few thousand admissions has levelled off by the last.
var checkpoints = []int{1000, 4000, 12_000, 36_000}

const (
	// leastGrowth, in bytes an admission, is half of the smallest useful timestamp.
	leastGrowth = 2
	// heartbeat is how many admissions make one event, which tells the grader that the run is alive.
	heartbeat = 250
)

// heaps is the live heap at each checkpoint, in bytes.
type heaps []int

// measureHeap records the heaps if there is growth from every checkpoint to the next.
func measureHeap(r *kit.Run, c config, l Limiter) {
	_ = r.Call(kit.Lane{Label: "caller"}, kit.Cancel{}, func(ctx context.Context) error {
		defer runtime.KeepAlive(l)
		var live heaps
		for admitted := 1; len(live) < len(checkpoints); admitted++ {
			if err := l.Wait(ctx); err != nil {
				return err
			}
			if admitted%heartbeat == 0 {
				r.Record(struct{}{})
			}
			if i := len(live); admitted == checkpoints[i] {
				live = append(live, r.LiveHeap())
				if i > 0 && live[i]-live[i-1] < leastGrowth*(admitted-checkpoints[i-1]) {
					return nil
				}
			}
			if c.load == belowLimit && admitted%(c.Limit/2) == 0 {
				time.Sleep(c.Window + time.Millisecond)
			}
		}
		r.Record(live)
		return nil
	})
}

func checkMemory(h *kit.History) *kit.Fault {
	grown := kit.Records[heaps](h)
	if len(grown) == 0 {
		return nil
	}
	live, last := grown[0].Value, len(checkpoints)-1
	f := kit.Faultf("memory", "memory in use grew by about %d bytes an admission, over %d admissions",
		(live[last]-live[0])/(checkpoints[last]-checkpoints[0]), checkpoints[last]).
		WithHint("Which past admissions can still hold a caller back? What keeps the others reachable?")
	f.Details = []string{"admissions   growth"}
	for i, bytes := range live {
		f.Details = append(f.Details, fmt.Sprintf("%10d %5d kB", checkpoints[i], (bytes-live[0])/1000))
	}
	return f
}
