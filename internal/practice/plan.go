package practice

import (
	"cmp"
	"errors"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/teaching"
)

// The bounds on a round's length.
const (
	ShortestRound = time.Second
	LongestRound  = 24 * time.Hour
)

// Code says what a new round should start from.
type Code int

// The choices of code.
const (
	NoPreference Code = iota
	FreshStub         // and end any unfinished round
	KeepCode
	FromMemory // as FreshStub, but resume a round that began from the stub
)

// Request is what the learner asks of a round.
type Request struct {
	Limit time.Duration // zero for the kata's own, or that of the round to resume
	Code  Code
	// Strict and StdlibOnly are as in grader.Options. If neither is set, a resumed round keeps its own.
	Strict, StdlibOnly bool
	// Mock starts a mock interview, always from the stub.
	Mock bool
}

// Plan is how a round is about to begin. It holds the kata's lock until it is closed.
type Plan struct {
	// OfferStub is set when a solved kata has code and the request did not say what to do with it.
	// The caller may ask the learner, and set Fresh.
	OfferStub bool
	// Fresh replaces the learner's code with the stub, after copying it.
	Fresh bool

	workspace  workspace.Workspace
	kata       grader.Kata
	lock       *round.Lock
	limit      time.Duration
	terms      history.Terms
	unfinished *progress.Round // nil if there is none
	resume     bool
	hunt       *teaching.Hunt // nil unless the round is one
	hasCode    bool           // the folder holds something other than the stub
}

// Plan decides whether a round resumes or starts, and from what code. It changes no code and records nothing.
// If a round of the kata is running, the error is round.ErrRunning.
func (s Session) Plan(kata grader.Kata, request Request) (*Plan, error) {
	if !s.InWorkspace() {
		return nil, workspace.ErrNotFound
	}
	if err := s.Workspace.AddIfNew(kata); err != nil {
		return nil, err
	}
	lock, err := round.Acquire(s.Workspace, kata)
	if err != nil {
		return nil, err
	}
	plan := &Plan{workspace: s.Workspace, kata: kata, lock: lock, limit: cmp.Or(request.Limit, kata.Time)}
	plan.terms = history.Terms{Strict: request.Strict, StdlibOnly: request.StdlibOnly, Mock: request.Mock}
	if request.Mock {
		request.Code = FreshStub
	}
	// Only now that the lock is held can no other process be adding to the round.
	past, err := s.Progress(kata)
	if err == nil {
		err = plan.decide(past, request)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return plan, nil
}

func (p *Plan) decide(past progress.Kata, request Request) error {
	if old, ok := past.Unfinished(); ok {
		p.unfinished = &old
		if p.resume = request.resumes(old); p.resume {
			return nil
		}
	}
	code, err := p.workspace.Snapshot(p.kata)
	if err != nil || code.IsStub(p.kata) {
		return err
	}
	p.hasCode = true
	p.Fresh = request.Code == FreshStub || request.Code == FromMemory || len(code.Files) == 0
	p.OfferStub = !p.Fresh && request.Code == NoPreference && past.Solved()
	return nil
}

func (r Request) resumes(old progress.Round) bool {
	if r.Code == FreshStub || r.Code == FromMemory && !old.FromStub {
		return false
	}
	if r.Strict && !old.Strict || r.StdlibOnly && !old.StdlibOnly {
		return false
	}
	return r.Limit == 0 || r.Limit == old.Limit
}

// Opening is a round that is ready to run, and how it came to be.
type Opening struct {
	Round   *round.Round
	Resumed bool
	// KeptCode is set if a new round starts from the learner's code, and so can set no personal best.
	KeptCode bool
	// Old says what became of the code that was there.
	Old workspace.Replaced
	// Replaced is set if an unfinished round was ended.
	Replaced bool
}

// Start carries the plan out. Even with an error, the opening says what was done.
func (p *Plan) Start() (Opening, error) {
	opening, err := p.open()
	if err == nil && p.hunt != nil {
		opening.Round.SetHunt(*p.hunt)
	}
	return opening, err
}

func (p *Plan) open() (Opening, error) {
	if p.resume {
		return Opening{Round: p.lock.Resume(*p.unfinished), Resumed: true}, nil
	}
	opening := Opening{KeptCode: p.hasCode && !p.Fresh}
	var err error
	if p.hunt != nil {
		opening.Old, err = p.workspace.SetHunt(p.kata, *p.hunt)
	} else if p.Fresh {
		opening.Old, err = p.workspace.Reset(p.kata)
	}
	if err != nil {
		return opening, err
	}
	if p.unfinished != nil {
		if err := p.lock.Abandon(*p.unfinished); err != nil {
			return opening, err
		}
		opening.Replaced = true
	}
	opening.Round, err = p.lock.Start(p.limit, p.terms)
	return opening, err
}

// Close releases the kata's lock. Call it once the round has been run.
func (p *Plan) Close() error { return p.lock.Close() }
