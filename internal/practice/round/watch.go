package round

import (
	"time"

	"example.com/inflight/internal/practice/workspace"
)

const (
	// pollEvery is how often the solution is read. Comparing contents works with
	// every editor and every mount, where file events and modification times do not.
	pollEvery = 100 * time.Millisecond
	// midSaveGrace is how long a missing or empty file is taken for a save under way.
	midSaveGrace = time.Second
)

// save is one state of the solution.
type save struct {
	workspace.Snapshot
	at   time.Duration // the round's clock when it appeared
	seen time.Time
}

// settled reports whether the editor has had time to finish writing.
func (s save) settled() bool {
	if s.MidSave() {
		return time.Since(s.seen) >= midSaveGrace
	}
	return time.Since(s.seen) >= pollEvery/2
}

// watch reads the solution. One that cannot be read leaves the last save standing.
func (r *Round) watch() {
	snapshot, err := r.lock.workspace.Snapshot(r.lock.kata)
	r.readErr = err
	if err == nil && snapshot.Hash != r.onDisk.Hash {
		r.onDisk = save{Snapshot: snapshot, at: r.clock.elapsed(), seen: time.Now()}
		if r.reading.waiting && !snapshot.MidSave() && !r.isUntouched(snapshot) {
			r.begin(true)
		}
	}
}
