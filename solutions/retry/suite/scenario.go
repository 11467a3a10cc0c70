package retry

import (
	"fmt"
	"time"

	"example.com/inflight/grader/kit"
)

const (
	ms   = time.Millisecond
	day  = 24 * time.Hour
	year = 365 * day
)

// A scenario is one call of Do. Its actors are the first attempts, and any more fail at once.
type (
	scenario = kit.Scenario[config, outcome]
	attempt  = kit.Actor[outcome]
)

// attemptOf is the kth attempt, counted from 1.
func attemptOf(s scenario, k int) attempt {
	if k <= len(s.Actors) {
		return s.Actors[k-1]
	}
	return attempt{}
}

// config is the policy and the context.
type config struct {
	Attempts  int
	Base, Max time.Duration
	Jitter    jitter
	Cancel    kit.Cancel
	// Deadline, if set, is one that the context also has, and that Cancel comes before.
	Deadline time.Duration
}

// backoff is the capped wait after failure k.
func (c config) backoff(k int) time.Duration {
	if c.Base > c.Max>>(k-1) {
		return c.Max
	}
	return c.Base << (k - 1)
}

func (c config) Invalid() string {
	switch {
	case c.Attempts < 1:
		return fmt.Sprint("Attempts ", c.Attempts)
	case c.Base <= 0:
		return "Base " + span(c.Base)
	case c.Max < c.Base:
		return "a Max below Base"
	}
	return ""
}

// Size is capped at the most attempts that any case uses up.
func (c config) Size() int { return max(1, min(c.Attempts, 1100)) }

func (c config) Horizon(int) time.Duration {
	return max(ms, c.Jitter.answer(c.backoff(c.Size()), c.Size()))
}

// allows rules out a wait that is too long to sit through, and a Deadline that would be reached.
func allows(s scenario) bool {
	c := s.Config
	return c.Horizon(0) < year && (c.Deadline == 0 || c.Cancel.Kind == kit.ByCancel && c.Cancel.At < c.Deadline)
}

// outcome is what an attempt returns.
type outcome struct {
	Kind     kind
	Wrapping wrapping
	Delay    time.Duration // of its AfterError
	NilValue bool
}

func (o outcome) Horizon(int) time.Duration { return o.Delay }

type kind uint8

const (
	fails kind = iota
	succeeds
	failsCanceled // with context.Canceled, while ctx is live
	failsTimedOut // with context.DeadlineExceeded, likewise
	asksToWait
	failsForGood
	failsForGoodAndAsks
	failsWithSameText // as ErrPermanent, which it does not match
)

type wrapping uint8

const (
	bare wrapping = iota
	wrapped
	joined
)

type jitter uint8

const (
	noJitter jitter = iota
	halves
	triples // which takes a wait past Max
	zeroes
	negates
	flattens // which keeps waits short, however long the backoff is
	varies   // from call to call, as a random one does
)

// answer is what the nth call of Jitter returns.
func (j jitter) answer(wait time.Duration, n int) time.Duration {
	return [...]time.Duration{
		noJitter: wait, halves: wait / 2, triples: wait * 3, zeroes: 0, negates: -wait, flattens: ms,
		varies: wait/2 + time.Duration(n+1)*100*time.Microsecond,
	}[j]
}
