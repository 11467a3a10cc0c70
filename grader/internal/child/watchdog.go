package child

import (
	"runtime/metrics"
	"strings"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

const (
	tick = 20 * time.Millisecond
	// A wait on the outside world is given this long, in case it is only slow.
	patientTicks = 50

	maxQuietCPU = 2 * time.Second
	maxOutput   = 8 << 20
	maxMemory   = 256 << 20
	leastMemory = 64 << 20 // the harness's own
)

var onStop = func(stop sched.Stop) {
	Send(wire.Message{Finding: &wire.Finding{
		Rule: wire.Terminates, Cause: stop.Cause, Hint: stop.Hint, Goroutines: []wire.Goroutine{stop.Culprit},
		Message: "while its package initialises, the solution " + stop.What, Output: Output(wire.OutputShown),
	}})
	Exit(wire.Died)
}

// OnStop sets what reports a run that cannot go on, and then ends the process.
//
//go:norace
func OnStop(report func(sched.Stop)) { onStop = report }

// watch looks, from outside the run, for runaway code that passes no pause point. It
// judges by CPU time and by what a goroutine waits for, so a starved process is not blamed.
func watch() {
	var w watcher
	for ticker := time.NewTicker(tick); ; {
		select {
		case stop := <-sched.Stops():
			onStop(stop)
		case <-ticker.C:
			if stop := w.look(); stop.What != "" {
				sched.Signal(stop)
			}
		}
	}
}

type watcher struct {
	anything, events int
	stuckTicks       int
	cpu, quietCPU    time.Duration
	heap             [1]metrics.Sample
}

func (w *watcher) look() sched.Stop {
	anything, events := sched.Pulse()
	waitsFor := ""
	if anything == w.anything {
		waitsFor = sched.Stuck()
	}
	if w.stuckTicks++; waitsFor == "" {
		w.stuckTicks = 0
	}
	// A virtual machine that stands still can charge that to one tick, which must not count as computing.
	cpu := CPU()
	if w.quietCPU += min(cpu-w.cpu, 5*tick); events != w.events {
		w.quietCPU = 0
	}
	w.cpu = cpu
	w.anything, w.events = anything, events
	w.heap[0].Name = "/memory/classes/heap/objects:bytes"
	metrics.Read(w.heap[:])

	switch {
	case sched.OutputSize() > limit[int64](maxOutput):
		return sched.Stop{Cause: wire.Runaway, What: "prints without end"}
	case w.heap[0].Value.Uint64() > limit[uint64](maxMemory)+leastMemory:
		return sched.Stop{Cause: wire.Runaway, What: "allocates without end"}
	case w.quietCPU > limit(maxQuietCPU):
		return sched.Stop{Cause: wire.Spin, What: "computes without end"}
	case w.stuckTicks < limit(patientTicks):
		return sched.Stop{}
	case strings.HasPrefix(waitsFor, "chan") || strings.HasPrefix(waitsFor, "select") ||
		strings.HasPrefix(waitsFor, "sync"):
		return sched.Stop{Cause: wire.Hang, What: "waits for something that can never happen"}
	}
	return sched.Stop{
		Cause: wire.Outside,
		What:  "waits for standard input, a socket, a file or the real clock, which virtual time cannot run",
	}
}
