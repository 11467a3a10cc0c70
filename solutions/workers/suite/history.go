package workers

import (
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

// history is a run, laid out for the rules.
type history struct {
	*kit.History
	config
	errClosed error

	submits, nilSubmits, shutdowns []*kit.Call
	// jobs are the callbacks, each lasting until any Submit of its own has returned. jobOf has the first for each ID.
	jobs, jobOf []*kit.Callback
	// closed is when the first Shutdown was called, and shut when one first returned.
	closed, shut kit.Moment
	// expired is the first Shutdown whose context ended before it returned, or in that instant. It may be nil.
	expired *kit.Call
	// aborted is set if such a Shutdown did not report a clean drain, so that jobs may have been dropped.
	aborted bool
}

func read(run *kit.History, s scenario, errClosed error) *history {
	n := len(s.Actors)
	h := &history{History: run, config: s.Config, errClosed: errClosed, jobOf: make([]*kit.Callback, 2*n)}
	children := map[int]*kit.Call{}
	for _, c := range h.Calls {
		switch {
		case c.ID >= n:
			children[c.ID-n], h.submits = c, append(h.submits, c)
		case s.Actors[c.ID].Action == shutdown:
			h.addShutdown(c)
		case s.Actors[c.ID].Action == submitNil:
			h.nilSubmits = append(h.nilSubmits, c)
		default:
			h.submits = append(h.submits, c)
		}
	}
	h.jobs = slices.Clone(h.Callbacks)
	for i, job := range slices.Backward(h.jobs) {
		if child := children[job.ID]; child != nil {
			longer := *job
			longer.Ended, h.jobs[i] = child.Returned, &longer
		}
		h.jobOf[job.ID] = h.jobs[i]
	}
	return h
}

func (h *history) addShutdown(c *kit.Call) {
	if h.shutdowns = append(h.shutdowns, c); !h.closed.Happened() {
		h.closed = c.Arrived
	}
	if c.Returned.Happened() && (!h.shut.Happened() || c.Returned.Seq < h.shut.Seq) {
		h.shut = c.Returned
	}
	if !h.cancelledInCall(c) {
		return
	}
	if h.expired == nil || c.Cancelled.At < h.expired.Cancelled.At {
		h.expired = c
	}
	h.aborted = h.aborted || !succeeded(c)
}

func (h *history) cancelledInCall(c *kit.Call) bool {
	return c.Cancelled.Happened() && !h.Later(c.Cancelled.At, c.Returned.Or(h.End))
}

// abortAt is when the jobs' context had to be cancelled, or else the end of the run.
func (h *history) abortAt() time.Duration {
	if h.expired == nil {
		return h.End
	}
	return h.expired.Cancelled.At
}

func succeeded(c *kit.Call) bool { return c.Returned.Happened() && c.Err == nil }

// before reports whether a happened, and b only later or never.
func before(a, b kit.Moment) bool { return a.Happened() && (!b.Happened() || a.Seq < b.Seq) }

// ending says how a call ended, to follow its label.
func ending(c *kit.Call) string {
	if !c.Returned.Happened() {
		return "never returned"
	}
	return "returned " + c.Outcome() + " at " + kit.Clock(c.Returned.At)
}

// first returns the first fault that check finds.
func first[T any](all []T, check func(T) *kit.Fault) *kit.Fault {
	for _, item := range all {
		if f := check(item); f != nil {
			return f
		}
	}
	return nil
}
