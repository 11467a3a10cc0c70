package kit

import (
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// The virtual clock is fatal to overrun, after 262 years.
const longestPatience = 10 * 365 * 24 * time.Hour

// bubble is one stretch of virtual time, shared by the runs that overlap in it.
type bubble struct {
	open Counter // the scenario's goroutines and the callbacks under way
	idle chan struct{}
	end  time.Time
}

func (b *bubble) hold() { b.open.Add(1) }

// release may be seen by the race detector: the last to leave orders itself only before the end of the run.
func (b *bubble) release() {
	if b.open.Add(-1) > 0 {
		return
	}
	select {
	case b.idle <- struct{}{}:
	default:
	}
}

// awaitIdle is patient well past the horizon, so that a solution that is
// merely late fails for that, and not for hanging.
func (b *bubble) awaitIdle(horizon time.Duration) {
	patience := min(horizon, longestPatience/100)*100 + horizon + time.Hour
	deadline := time.NewTimer(patience)
	_, lastEvents := sched.Pulse()
	for {
		select {
		case <-b.idle:
			if sched.Wait(); b.open.Add(0) == 0 {
				b.end = time.Now()
				return
			}
		case <-deadline.C:
			_, events := sched.Pulse()
			if events == lastEvents {
				sched.Halt(sched.Stop{Cause: wire.Hang})
			}
			lastEvents = events
			deadline.Reset(patience)
		}
	}
}
