package workers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/strict"
)

func (h *history) faults() []*kit.Fault {
	// Unless the right calls were accepted and their jobs ran, it cannot be told what was unfinished.
	if f := cmp.Or(first(h.nilSubmits, h.refused), first(h.submits, h.answered), first(h.jobs, h.ranOnce),
		first(h.submits, h.ran)); f != nil {
		return []*kit.Fault{f}
	}
	shutsDown := cmp.Or(first(h.shutdowns, h.drains), first(h.jobs, h.reportsAbort), h.abortSeen())
	return []*kit.Fault{shutsDown, first(h.jobs, h.staysLive),
		cmp.Or(h.CheckLimit(h.jobs, h.Workers), h.keepsBusy(), h.backlog())}
}

func (h *history) refused(c *kit.Call) *kit.Fault {
	return strict.CheckRefused(h.History, c, "a nil job")
}

// answered checks a Submit against its own context and the closing of the pool.
func (h *history) answered(c *kit.Call) *kit.Fault {
	returned, closedAt := c.Returned.Or(h.End), h.closed.Or(h.End)
	fault := func(rule, why, hint string) *kit.Fault {
		return kit.Faultf(rule, "%s, but %v %s", why, c, ending(c)).At(c.Returned).WithHint(hint)
	}
	cancelled := func() string { return "the context of " + c.Label + " ended at " + kit.Clock(c.Cancelled.At) }
	closed := func() string { return "Shutdown was called at " + kit.Clock(closedAt) }
	saysClosed := c.Err != nil && errors.Is(c.Err, h.errClosed)
	switch due := max(closedAt, c.Arrived.At); {
	case c.PreCancelled() && succeeded(c):
		return fault("cancel", "the context of "+c.Label+" had ended before the call",
			"When there is room and the context has ended, which case does a select take?")
	case c.Cancelled.Happened() && h.Later(returned, c.Cancelled.At):
		return fault("cancel", cancelled(), "What was it blocked on? A lock or a bare send does not watch ctx.").
			During(c.Cancelled.At, returned)
	case h.Later(returned, due):
		return fault("closed", closed(), "What is it blocked on, and how does Shutdown wake it?").During(due, returned)
	case succeeded(c) && (h.Later(c.Arrived.At, closedAt) || before(h.shut, c.Arrived)):
		return fault("closed", closed()+", before "+c.Label+" began",
			"Does every Shutdown close the pool before it returns, and can Submit's select miss that?")
	case c.Err == nil, saysClosed && before(h.closed, c.Returned), h.cancelledInCall(c) && c.ReportsCancel(c.Err):
		return nil
	case saysClosed && !h.cancelledInCall(c):
		return fault("closed", "Shutdown had not been called", "What else can make the pool look closed?")
	case h.cancelledInCall(c):
		return fault("cancel", cancelled(), "The error must match the context's own. If you wrap it, use %w.")
	case before(h.closed, c.Returned):
		return fault("closed", closed(), "The error must match ErrClosed. If you wrap it, use %w.")
	}
	return fault("backlog", "the pool was open and the context live", "A caller who finds no room waits for some.")
}

func (h *history) ranOnce(job *kit.Callback) *kit.Fault {
	if h.jobOf[job.ID] == job {
		return nil
	}
	return kit.Faultf("once", "the job of %v ran twice", job).At(job.Started).
		WithHint("Finding the next job and taking it off the queue must be one step.")
}

// ran checks that a job ran exactly if it was accepted, unless a deadline let it be dropped.
func (h *history) ran(c *kit.Call) *kit.Fault {
	switch job := h.jobOf[c.ID]; {
	case job != nil && c.Err != nil:
		return kit.Faultf("once", "%v %s, yet its job ran", c, ending(c)).At(c.Returned).
			WithHint("Once the job has been handed over, can Submit still return an error?")
	case job == nil && succeeded(c) && !h.aborted:
		return kit.Faultf("once", "the job of %v was accepted at %v, but never ran", c, c.Returned).At(c.Returned).
			WithHint("Can a worker leave while a job is queued, or a job be queued after the workers have left?")
	}
	return nil
}

// drains checks that a Shutdown returns when the last job ends or its own context does, and says which.
func (h *history) drains(c *kit.Call) *kit.Fault {
	idle, returned := c.Arrived.At, c.Returned.Or(h.End)
	for _, job := range h.jobs {
		if idle = max(idle, job.Ended.Or(h.End)); succeeded(c) && !before(job.Ended, c.Returned) &&
			!h.Later(returned, c.Cancelled.Or(h.End)) {
			return kit.Faultf("drain", "%v (Shutdown) %s, before the job of %v had ended", c, ending(c), job).
				WithHint("What does each Shutdown wait for, and is a job counted in one step with being accepted?").
				At(c.Returned).During(returned, job.Ended.Or(returned))
		}
	}
	cancelled := h.cancelledInCall(c)
	switch end := c.Cancelled.At; {
	case h.Later(returned, idle) && !(cancelled && h.Later(idle, end)):
		return kit.Faultf("drain", "no job was unfinished after %v, but %v (Shutdown) %s", idle, c, ending(c)).
			WithHint("Who wakes each Shutdown when the last job ends, or when there was none?").
			At(c.Returned).During(idle, returned)
	case cancelled && (h.Later(returned, end) || c.Err != nil && !c.ReportsCancel(c.Err)):
		return kit.Faultf("deadline", "the context of %v (Shutdown) ended at %v, but it %s", c, end, ending(c)).
			WithHint("Shutdown must return the context's own error at once, even if a job ignores its cancellation.").
			At(c.Returned).During(end, returned)
	case !cancelled && c.Err != nil:
		return kit.Faultf("drain", "%v (Shutdown) %s, though its context was live", c, ending(c)).At(c.Returned).
			WithHint("Each Shutdown waits for the jobs and returns nil, whatever another has done.")
	}
	return nil
}

// reportsAbort finds a job that a deadline cut short, when no Shutdown reported one.
func (h *history) reportsAbort(job *kit.Callback) *kit.Fault {
	if h.expired == nil || h.aborted || !h.Later(job.Started.At+job.Script.Takes, h.abortAt()) {
		return nil
	}
	return kit.Faultf("deadline", "the context of %v (Shutdown) ended before the job of %v was done, but %v %s",
		h.expired, job, h.expired, ending(h.expired)).At(h.expired.Returned).
		WithHint("If the jobs ended only because they were cancelled, what must Shutdown report?")
}

func (h *history) abortSeen() *kit.Fault {
	if h.expired == nil {
		return nil
	}
	return h.CheckCancelSeen(h.Callbacks, h.abortAt(), "the context of "+h.expired.Label+" (Shutdown) ended").
		As("deadline").On(h.expired.Label)
}

func (h *history) staysLive(job *kit.Callback) *kit.Fault {
	if !job.SawCancel.Happened() || h.expired != nil && !h.Later(h.abortAt(), job.SawCancel.At) {
		return nil
	}
	return kit.Faultf("cancel", "the job of %v found its context ended at %v, though no Shutdown had run out of time",
		job, job.SawCancel).At(job.SawCancel).WithHint("Whose context does a job get, and who can cancel that one?")
}

func (h *history) keepsBusy() *kit.Fault {
	var waits []kit.Wait
	for _, c := range h.submits {
		wait := kit.Wait{Label: c.Label, From: c.Returned.At, To: h.abortAt()}
		if job := h.jobOf[c.ID]; job != nil {
			wait.To = job.Started.At
		}
		if succeeded(c) {
			waits = append(waits, wait)
		}
	}
	f := h.CheckBusy(h.jobs, h.Workers, waits)
	if f != nil {
		f.Message = fmt.Sprintf("a worker was free %s, while the job of %s waited (%v)",
			h.Between(f.From, f.To), f.Lanes[0], h.config)
	}
	return f.WithHint("Who should have started that job? Can it wait for one particular worker, or miss a wake-up?")
}

// backlog treats each accepted job as holding one of the pool's places until it ends.
func (h *history) backlog() *kit.Fault {
	var held []*kit.Callback
	var waits []kit.Wait
	for _, c := range h.submits {
		waits = append(waits, kit.Wait{Label: c.Label, From: c.Arrived.At, To: c.Returned.Or(h.End)})
		end := h.closed // the soonest that a job can be dropped
		if job := h.jobOf[c.ID]; job != nil {
			end = job.Ended
		}
		if succeeded(c) && before(c.Returned, end) {
			held = append(held, &kit.Callback{Lane: c.Lane, Started: c.Returned, Ended: end})
		}
	}
	slices.SortFunc(held, func(a, b *kit.Callback) int { return a.Started.Seq - b.Started.Seq })
	if f := h.CheckLimit(held, h.Size()); f != nil {
		return kit.Faultf("backlog", "%s was accepted at %v, which made %d jobs unfinished (%v)",
			f.Lanes[0], f.Event, h.Size()+1, h.config).At(f.Event).On(f.Lanes...).
			WithHint("Count every place where an accepted job can be. Is room checked and taken in one step?")
	}
	f := h.CheckBusy(held, h.Size(), waits)
	if f != nil {
		f.Message = fmt.Sprintf("%s waited in Submit %s, though there was room for its job (%v)",
			f.Lanes[0], h.Between(f.From, f.To), h.config)
	}
	return f.As("backlog").WithHint("Is a place given back on every path, and is a caller then woken to take it?")
}
