package kit

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// Run is one scenario being played, and records what happens. Any goroutine of the run may use it.
type Run struct {
	// Instance is 1 for the second of two runs that overlap to check isolation,
	// and otherwise 0. Mix it into values, so that a mix-up shows.
	Instance int

	bubble  *bubble
	epoch   time.Time
	invalid bool // its configuration is
	seq     int
	panics  Counter

	built     *Call
	backlog   []string
	calls     log[*Call]
	callbacks log[*Callback]
	notes     log[note]
	records   log[any]
}

// Now is the virtual time since the run began.
func (r *Run) Now() time.Duration { return time.Since(r.epoch) }

// SleepUntil waits for a time of the run. What follows may land anywhere among the things that tie with it.
func (r *Run) SleepUntil(at time.Duration) { sched.Await(func() { time.Sleep(at - r.Now()) }) }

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

// Construct calls the kata's constructor, and reports whether there is a value to go on with. The kit
// judges the outcome under bad-args: it must be an error exactly when the Config says that it is Invalid.
func (r *Run) Construct(construct func() error) bool {
	call := &Call{Lane: Lane{Label: "New"}}
	r.built = call
	r.stamp(&call.Arrived)
	r.finish(call, construct())
	return call.Err == nil && !r.invalid
}

// Call calls the solution, now and on this goroutine, with a context that ends as cancel says.
// It returns invoke's error. An actor's own call is made through its Player instead.
func (r *Run) Call(lane Lane, cancel Cancel, invoke func(context.Context) error) error {
	if sched.Traced() && lane.Label == Label(max(0, lane.ID)) {
		r.name("caller ", lane.Label)
	} else {
		r.name("", lane.Label)
	}
	call := &Call{Lane: lane, Cancel: cancel, run: r}
	ctx := r.contextFor(call)
	r.calls.add(r, call)
	defer func() {
		// Whether a callback's panic may reach the caller is for the rules to say.
		if r.panics.Add(0) > 0 && recover() != nil {
			call.Panicked = true
			r.finish(call, nil)
		}
	}()
	r.finish(call, invoke(ctx))
	return call.Err
}

func (r *Run) finish(call *Call, err error) {
	if call.Err = err; err != nil {
		call.errText = fmt.Sprintf("%.120s", fmt.Sprint(err))
	}
	r.stamp(&call.Returned)
}

// LiveHeap is the number of bytes that the process can reach, for a rule about memory. It is slow.
func (r *Run) LiveHeap() int { return child.LiveHeap() }

// stamp needs no lock, since another goroutine runs only when this one waits or is in the solution's code.
//
//go:norace
func (r *Run) stamp(moment *Moment) {
	r.seq++
	now := Moment{At: r.Now(), Seq: r.seq}
	sched.Event(r.key(now.Seq))
	*moment = now
}

// key tells an event from those of the run that overlaps this one.
func (r *Run) key(seq int) int { return 2*seq + r.Instance }

// name gives the calling goroutine a role, for the table of an interleaving.
func (r *Run) name(prefix, label string) {
	if sched.Traced() {
		sched.Name(prefix + label + strings.Repeat("'", r.Instance))
	}
}

func (r *Run) history() *History {
	h := &History{
		Instance: r.Instance, Epoch: r.epoch, Slack: Slack,
		Calls: make([]*Call, r.calls.size), Callbacks: make([]*Callback, r.callbacks.size),
		built: r.built, backlog: r.backlog, notes: r.notes.all(), records: r.records.all(),
	}
	for i, entry := range r.calls.all() {
		call := entry.Value
		h.Calls[i], call.Arrived, call.Callbacks = call, entry.Moment, nil
	}
	for i, entry := range r.callbacks.all() {
		c := entry.Value
		h.Callbacks[i], c.Started = c, entry.Moment
		if c.Call != nil && c.Call.run != r {
			c.Call = nil // the overlapping run's
		}
		if c.Call != nil {
			c.Call.Callbacks = append(c.Call.Callbacks, c)
		}
	}
	return h
}
