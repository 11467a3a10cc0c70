package sched

import (
	"io"
	"syscall"
	"time"

	"example.com/inflight/grader/internal/wire"
)

const (
	// Past linesKept, a journal goes on with all but the lines run, which are most of it.
	linesKept, stepsKept = 20_000, 120_000
	originsKept          = 1 << 15
)

// Entry is a step of a traced run. An Event's Count is its key.
type Entry struct {
	wire.Step
	// Printed is how many bytes the solution had printed by the end of the step.
	Printed int64
}

// record is written from inside the runtime, so it is made at its full size.
type record struct {
	entries []Entry
	size    int
	origins []wire.Origin
	lastRan int // the latest entry that could have printed
}

var journal record

// Journal returns the steps of a traced run, and the origins of its goroutines by ID.
func Journal() ([]Entry, []wire.Origin) { return journal.entries[:journal.size], journal.origins }

// Traced reports whether the run keeps a journal.
//
//go:norace
func Traced() bool { return run.Traced }

// Name gives the calling goroutine a role, unless it has one.
//
//go:norace
func Name(role string) {
	if g := rt.Self(); g != nil && g.ID < len(journal.origins) && journal.origins[g.ID].Role == "" {
		journal.origins[g.ID].Role = role
	}
}

// OutputSize is how much has been printed. It avoids package os, whose locks the race detector would see.
func OutputSize() int64 {
	size, _ := syscall.Seek(syscall.Stdout, 0, io.SeekEnd) // if it is closed, nothing is printed
	return max(size, 0)
}

//go:norace
func (r *record) reset(traced bool) {
	*r = record{}
	if traced {
		r.entries, r.origins = make([]Entry, stepsKept), make([]wire.Origin, originsKept)
	}
}

//go:norace
func (r *record) noteBirth(g *goroutine) {
	if g.ID < len(r.origins) {
		r.origins[g.ID].Point, r.origins[g.ID].Timer = g.Point, g.Timer
	}
}

//go:norace
func (r *record) add(g *goroutine, kind wire.StepKind, count int) {
	if r.size == stepsKept || r.size >= linesKept && kind == wire.Ran {
		return
	}
	if kind == wire.Ran || kind == wire.Event {
		r.notePrints()
		r.lastRan = r.size
	}
	e := &r.entries[r.size]
	r.size++
	e.Goroutine, e.Kind, e.Point, e.Count, e.At = g.ID, kind, g.Point, count, time.Duration(rt.Now()-run.began)
	if kind == wire.Blocked || kind == wire.Event {
		e.Line, _ = locate(g)
		e.Text = rt.State(g)
	}
}

//go:norace
func (r *record) notePrints() {
	if r.size > 0 {
		r.entries[r.lastRan].Printed = OutputSize()
	}
}
