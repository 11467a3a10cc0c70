// Package round runs a timed round: it keeps the clock, grades each save and
// records what happens. It draws nothing.
package round

import (
	"context"
	"crypto/rand"
	"reflect"
	"strings"
	"time"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
)

// Round is one sitting of a round.
type Round struct {
	// Attended is set when someone is there to go on in overtime, or to wait out a failing grader.
	Attended bool
	// Hints is how many hints the kata has, besides those on its rules.
	Hints int
	Grade GradeFunc

	lock  *Lock
	state progress.Round
	clock stopwatch
	over  bool
	// resumed is set unless this sitting is the round's first.
	resumed bool
	reading reading
	hunt    *hunt // nil unless the round is one

	onDisk save
	atZero *save // what was on disk at zero, until it has a verdict

	grading  bool
	regrade  bool
	busyWith string
	last     *graded
	results  chan graded
	progress chan string

	lastCheckpoint time.Time
	unwritten      []history.Record // records that the disk has refused so far
	readErr        error
	writeErr       error
}

// Start records a new round.
func (l *Lock) Start(limit time.Duration, terms history.Terms) (*Round, error) {
	snapshot, err := l.workspace.Snapshot(l.kata)
	if err != nil {
		return nil, err
	}
	start := history.Record{
		Kind: history.Started, Kata: l.key(), Round: strings.ToLower(rand.Text()[:10]),
		Limit: history.InMillis(limit), FromStub: snapshot.IsStub(l.kata), Terms: terms,
	}
	if err := l.history.Append(start); err != nil {
		return nil, err
	}
	var state progress.Round
	state.Apply(start)
	r := l.Resume(state)
	r.resumed = false
	return r, nil
}

// Resume picks up an unfinished round with the time that it had left.
func (l *Lock) Resume(state progress.Round) *Round {
	return &Round{
		Grade:    l.kata.Grade,
		lock:     l,
		state:    state,
		resumed:  true,
		clock:    stopwatch{banked: l.elapsed(state)},
		results:  make(chan graded),
		progress: make(chan string, 8),
	}
}

// Left is the time left. It must not be called during Run.
func (r *Round) Left() time.Duration { return r.state.Limit - r.clock.elapsed() }

// Run plays the round until it is over or ctx is cancelled, and calls show
// whenever the status changes. It leaves no grading behind.
func (r *Round) Run(ctx context.Context, commands <-chan Command, show func(Status)) Summary {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r.open()
	var shown Status
	for ctx.Err() == nil {
		r.advance(ctx)
		if status := r.status(); !reflect.DeepEqual(status, shown) {
			shown = status
			show(status)
		}
		if r.over {
			break
		}
		select {
		case <-ctx.Done():
		case <-time.After(r.untilNextLook()):
		case command := <-commands:
			r.obey(command)
		case r.busyWith = <-r.progress:
		case g := <-r.results:
			r.accept(g)
		}
	}
	r.clock.stop()
	r.recordGuess()
	r.leave()
	if cancel(); r.grading {
		<-r.results
	}
	r.flush()
	r.countOutsideHints()
	return r.summary()
}

// leave ends a sitting whose round is undecided.
func (r *Round) leave() {
	switch {
	case r.state.Outcome != progress.Unfinished:
	case r.state.Mock || r.hunt != nil && r.hunt.givenUp:
		r.record(history.Record{Kind: history.Abandoned})
	default:
		r.record(history.Record{Kind: history.Left, Elapsed: history.InMillis(min(r.clock.elapsed(), r.state.Limit))})
	}
}

func (r *Round) untilNextLook() time.Duration {
	if left := r.state.Limit - r.clock.elapsed(); left > 0 && !r.clock.stopped() {
		return min(left, pollEvery)
	}
	return pollEvery
}

// advance looks at the clock and the disk, and does whatever is due.
func (r *Round) advance(ctx context.Context) {
	if !r.paused() {
		r.watch()
	}
	r.checkpoint()
	if r.state.Mock && r.decideMock() {
		return
	}
	if r.hunt != nil {
		r.advanceHunt(ctx)
	}
	if r.timeIsUp() && r.atZero == nil {
		// An editor caught between emptying and writing the file gets to finish.
		if r.onDisk.MidSave() && !r.onDisk.settled() {
			return
		}
		r.atZero = new(r.onDisk)
	}
	if !r.over && r.atZero != nil && r.last.settles(*r.atZero) {
		r.decideAtZero()
	}
	switch {
	case r.over || r.grading:
	case r.atZero != nil:
		r.gradeAtZero(ctx)
	case !r.last.settles(r.onDisk) || r.regrade:
		if r.onDisk.settled() && !r.awaitsRequest() {
			r.startGrading(ctx, r.onDisk)
		}
	case r.last.result.Verdict == report.Pass && r.state.Outcome == progress.TimedOut:
		r.end(history.Overtime, r.last.at)
	case r.last.result.Verdict == report.Pass:
		r.end(history.Passed, r.last.at)
	}
}

// timeIsUp holds from zero until the verdict on what was then on disk.
func (r *Round) timeIsUp() bool {
	return r.state.Outcome == progress.Unfinished && r.clock.elapsed() >= r.state.Limit
}

func (r *Round) gradeAtZero(ctx context.Context) {
	// With nobody there, a grader that has failed since zero is not waited for. The round stays open.
	if !r.Attended && r.last != nil && r.last.Hash == r.atZero.Hash && !r.last.done.Before(r.zeroTime()) {
		r.over = true
		return
	}
	r.startGrading(ctx, *r.atZero)
}

func (r *Round) zeroTime() time.Time { return time.Now().Add(r.state.Limit - r.clock.elapsed()) }

func (r *Round) decideAtZero() {
	r.atZero = nil
	result := r.last.result
	if result.Verdict == report.Pass {
		r.end(history.Passed, min(r.last.at, r.state.Limit))
		return
	}
	r.lose(r.state.Limit)
	r.over = !r.Attended || r.state.Mock
}

// lose records that the last result did not pass, and that no later one can in time.
func (r *Round) lose(at time.Duration) {
	result := r.last.result
	r.record(history.Record{
		Kind: history.TimedOut, Elapsed: history.InMillis(at), Verdict: result.Verdict, Missed: broken(result, true),
	})
}

func (r *Round) end(kind history.Kind, at time.Duration) {
	at, headStart := r.reading.timeOfPass(at, r.state.Limit)
	r.record(history.Record{Kind: kind, Elapsed: history.InMillis(at), Paused: r.state.Paused || headStart})
	r.over = true
}

// checkpoint saves the clock once a second, and tries again with what the disk has refused.
func (r *Round) checkpoint() {
	if time.Since(r.lastCheckpoint) < time.Second {
		return
	}
	r.lastCheckpoint = time.Now()
	r.flush()
	if err := r.lock.saveClock(r.state.ID, r.clock.elapsed()); r.writeErr == nil {
		r.writeErr = err
	}
}

// record carries on in memory if the disk is full: that is no reason to stop a round.
func (r *Round) record(record history.Record) {
	record.At, record.Kata, record.Round = time.Now(), r.lock.key(), r.state.ID
	if r.hunt != nil {
		// Those rules are the hunt's answer, and no mistake of the learner's.
		record.Missed, record.Found = nil, nil
	}
	r.state.Apply(record)
	r.unwritten = append(r.unwritten, record)
	r.flush()
}

func (r *Round) flush() {
	for r.writeErr = nil; len(r.unwritten) > 0; r.unwritten = r.unwritten[1:] {
		if r.writeErr = r.lock.history.Append(r.unwritten[0]); r.writeErr != nil {
			return
		}
	}
}

// countOutsideHints takes in hints that another process gave.
func (r *Round) countOutsideHints() {
	if recorded := r.recorded().Hints; len(recorded) > len(r.state.Hints) {
		r.state.Hints = recorded
	}
}

// recorded is empty if the history has become unreadable, which the next session will report.
func (r *Round) recorded() progress.Kata {
	records, _, _ := r.lock.history.Read()
	return progress.Of(r.lock.key(), records)
}
