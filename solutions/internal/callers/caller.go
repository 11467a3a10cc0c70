package callers

import (
	"errors"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
)

// Caller is one call. Write it as At(5*ms).Runs(10*ms).CancelAt(8*ms).
type Caller struct {
	At time.Duration
	// Follows makes the call on the previous caller's goroutine, the moment that
	// one has returned, or at At if that is later.
	Follows bool
	// Spawned makes the call on a goroutine that an earlier caller's callback starts.
	// Those of one callback share a context, which has its values and never ends.
	Spawned bool
	Cancel  sim.Cancel
	// Arg is the kata's own, such as a priority, a token count or a key's number.
	Arg int
	Job
}

// Job is how a callback behaves. The zero Job succeeds at once.
type Job struct {
	Takes  time.Duration
	Ending Ending
	// Err is what Fail returns. If nil, it is an error that no other job has.
	Err      error
	OnCancel sim.Reaction
	Cleanup  time.Duration
}

// Ending is what a callback does when its time is up.
type Ending int

// The endings.
const (
	Succeed Ending = iota
	Fail
	Panic
	CancelCaller // it cancels its own call's context, and succeeds
)

// At is a caller who arrives then.
func At(at time.Duration) Caller { return Caller{At: at} }

// Next is a caller who arrives the moment that the previous one returns.
func Next() Caller { return Caller{Follows: true} }

// Spawn is a caller who arrives then, started by the callback of the last caller who is not Spawned.
func Spawn(at time.Duration) Caller { return Caller{At: at, Spawned: true} }

// With sets the kata's own argument.
func (c Caller) With(arg int) Caller { c.Arg = arg; return c }

// Runs sets how long the callback takes.
func (c Caller) Runs(takes time.Duration) Caller { c.Takes = takes; return c }

// Then sets how the callback ends.
func (c Caller) Then(ending Ending) Caller { c.Ending = ending; return c }

// FailsWith has the callback return exactly err.
func (c Caller) FailsWith(err error) Caller { c.Ending, c.Err = Fail, err; return c }

// Reacts sets what the callback does when its context ends, and how long that takes.
func (c Caller) Reacts(reaction sim.Reaction, cleanup time.Duration) Caller {
	c.OnCancel, c.Cleanup = reaction, cleanup
	return c
}

// CancelAt cancels the context at a time of the run.
func (c Caller) CancelAt(at time.Duration) Caller { return c.ends(sim.Plain, at) }

// CauseAt is CancelAt with a cause.
func (c Caller) CauseAt(at time.Duration) Caller { return c.ends(sim.WithCause, at) }

// CancelAhead is CancelAt, for a context that also has a distant deadline.
func (c Caller) CancelAhead(at time.Duration) Caller { return c.ends(sim.AheadOfDeadline, at) }

// Deadline gives the context a deadline at a time of the run.
func (c Caller) Deadline(at time.Duration) Caller { return c.ends(sim.Deadline, at) }

// Cancelled cancels the context before the call.
func (c Caller) Cancelled() Caller { return c.ends(sim.Before, 0) }

func (c Caller) ends(kind sim.CancelKind, at time.Duration) Caller {
	c.Cancel = sim.Cancel{Kind: kind, At: at}
	return c
}

// Times is n of the caller.
func (c Caller) Times(n int) []Caller { return slices.Repeat([]Caller{c}, n) }

// Every is n of the caller, arriving gap apart. A cancellation moves with the arrival.
func (c Caller) Every(gap time.Duration, n int) []Caller {
	all := c.Times(n)
	for i := range all {
		all[i].At += time.Duration(i) * gap
		if c.Cancel.Kind > sim.Before {
			all[i].Cancel.At += time.Duration(i) * gap
		}
	}
	return all
}

// Script is the job as the callback with that ID and lane.
func (j Job) Script(id int, label string) sim.Script {
	script := sim.Script{
		ID: id, Label: label, Takes: j.Takes, OnCancel: j.OnCancel, Cleanup: j.Cleanup,
		Panics: j.Ending == Panic, CancelsCaller: j.Ending == CancelCaller,
	}
	if j.Ending == Fail {
		if script.Err = j.Err; j.Err == nil {
			script.Err = errors.New(label + " failed")
		}
	}
	return script
}

// String words the job, as in "10ms then fails".
func (j Job) String() string {
	text := timeline.Clock(j.Takes) + [...]string{Fail: " then fails", Panic: " then panics", CancelCaller: " then cancels its ctx"}[j.Ending]
	if j.Ending == Fail && j.Err != nil {
		text += ` with "` + j.Err.Error() + `"`
	}
	return text + [...]string{
		sim.ReturnNil: " or nil if cancelled", sim.ReturnOwnErr: " or its own error if cancelled", sim.Ignore: " ignoring ctx",
	}[j.OnCancel]
}

// Simpler lists plainer jobs, for Scenario.Smaller.
func (j Job) Simpler() []Job {
	var all []Job
	if j.Ending != Succeed {
		all = append(all, Job{Takes: j.Takes, OnCancel: j.OnCancel, Cleanup: j.Cleanup})
	}
	if j.OnCancel != sim.ReturnCtxErr || j.Cleanup > 0 {
		all = append(all, Job{Takes: j.Takes, Ending: j.Ending, Err: j.Err})
	}
	return all
}

func (c Caller) simpler() []Caller {
	var all []Caller
	if c.Cancel.Kind != sim.Never {
		all = append(all, c.ends(sim.Never, 0))
	}
	if c.Cancel.Kind == sim.WithCause || c.Cancel.Kind == sim.AheadOfDeadline {
		all = append(all, c.CancelAt(c.Cancel.At))
	}
	for _, c.Job = range c.Job.Simpler() {
		all = append(all, c)
	}
	return all
}
