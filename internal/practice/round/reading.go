package round

import (
	"time"

	"example.com/inflight/internal/practice/workspace"
)

// longestReading is the longest wait before a first save that is taken for reading, and not for work off the clock.
const longestReading = time.Minute

// reading is the time before the clock starts, in which the brief is first read.
type reading struct {
	waiting bool
	since   time.Time
	// beforeSave is how long it lasted, if a save ended it.
	beforeSave time.Duration
}

// open starts the clock, unless someone is there who has yet to begin.
func (r *Round) open() {
	r.watch()
	unbegun := r.clock.elapsed() == 0 && r.isUntouched(r.onDisk.Snapshot)
	if r.resumed && !unbegun {
		r.state.Paused = true
	}
	if r.Attended && unbegun {
		r.reading = reading{waiting: true, since: time.Now()}
	} else {
		r.clock.start()
	}
}

func (r *Round) begin(bySave bool) {
	if r.reading.waiting = false; bySave {
		r.reading.beforeSave = time.Since(r.reading.since)
	}
	r.clock.start()
}

func (r *Round) paused() bool { return r.clock.stopped() && !r.reading.waiting }

func (r *Round) isUntouched(code workspace.Snapshot) bool {
	if r.hunt != nil {
		return code.Hash == r.hunt.given.Hash
	}
	return code.IsStub(r.lock.kata)
}

// timeOfPass keeps work that was done before the clock started from setting a best that cannot be beaten.
// If the save that started the clock is the one that passes, the wait for it was the round.
func (w reading) timeOfPass(at, limit time.Duration) (_ time.Duration, headStart bool) {
	if w.beforeSave > 0 && at < time.Second {
		return min(w.beforeSave+at, limit), w.beforeSave > limit
	}
	return at, w.beforeSave > longestReading
}
