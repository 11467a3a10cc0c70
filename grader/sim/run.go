package sim

import (
	"strings"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// Run is one scenario being played. Its methods are for any goroutine of the run.
type Run struct {
	// Instance is 1 for the second of two runs that overlap to check isolation,
	// and otherwise 0. Mix it into values, so that a mix-up shows.
	Instance int

	bubble *bubble
	epoch  time.Time
	seq    int
	panics Counter
	built  *Call
	calls  Log[*Call]
	works  Log[*Work]
	notes  Log[note]
}

// Now is the virtual time since the run began.
func (r *Run) Now() time.Duration { return time.Since(r.epoch) }

// Go runs part of the scenario on its own goroutine. The run waits for it.
func (r *Run) Go(part func()) {
	r.bubble.hold()
	sched.Go(func() {
		returned := false
		defer func() {
			if !returned {
				haltAbruptly(recover())
			}
			r.bubble.release()
		}()
		part()
		returned = true
	})
}

func haltAbruptly(panicked any) {
	if panicked != nil {
		sched.Panicked(panicked)
	}
	sched.Halt(sched.Stop{Cause: wire.Panic, What: "calls runtime.Goexit on its caller's goroutine"})
}

// SleepUntil waits for a time of the run. What follows may land anywhere among the things that tie with it.
func (r *Run) SleepUntil(at time.Duration) { sched.Await(func() { time.Sleep(at - r.Now()) }) }

// mark stamps a moment. It needs no lock, since only a pause point or a wait lets another goroutine run.
//
//go:norace
func (r *Run) mark(moment *Moment) {
	r.seq++
	stamp := Moment{At: r.Now(), Seq: r.seq}
	sched.Event(r.key(stamp))
	*moment = stamp
}

// key tells a moment from those of the run that overlaps this one.
func (r *Run) key(m Moment) int { return 2*m.Seq + r.Instance }

// name gives the calling goroutine a role, for the table of an interleaving.
func (r *Run) name(prefix, label string) {
	if sched.Traced() {
		sched.Name(prefix + label + strings.Repeat("'", r.Instance))
	}
}

func (r *Run) history() *History {
	h := &History{Built: r.built, Epoch: r.epoch, Slack: Slack, notes: r.notes.All()}
	h.Calls, h.Works = make([]*Call, r.calls.size), make([]*Work, r.works.size)
	for i, entry := range r.calls.All() {
		h.Calls[i] = entry.Value
		h.Calls[i].Arrived, h.Calls[i].Works = entry.Moment, nil
	}
	for i, entry := range r.works.All() {
		work := entry.Value
		h.Works[i], work.Started = work, entry.Moment
		if work.Caller != nil && work.Caller.run != r {
			work.Caller = nil // the overlapping run's
		}
		if work.Caller != nil {
			work.Caller.Works = append(work.Caller.Works, work)
		}
	}
	return h
}
