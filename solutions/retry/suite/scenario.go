package retry

import (
	"fmt"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/simpler"
)

const (
	ms   = time.Millisecond
	day  = 24 * time.Hour
	year = 365 * day
)

// scenario is one call of Do.
type scenario struct {
	Attempts  int
	Base, Max time.Duration
	Jitter    jitter
	// Script is how the first attempts behave. Any more fail at once.
	Script []attempt
	Cancel sim.Cancel
	// Deadline, if set, is one that the context also has, and that Cancel comes before.
	Deadline time.Duration
}

// attempt is how one call of fn behaves.
type attempt struct {
	Outcome       outcome
	Wrapping      wrapping
	Delay         time.Duration // of its AfterError
	Takes         time.Duration
	OnCancel      sim.Reaction
	CancelsCaller bool
	NilValue      bool
}

type outcome int

const (
	fails outcome = iota
	succeeds
	failsCanceled // with context.Canceled, while ctx is live
	failsTimedOut // with context.DeadlineExceeded, likewise
	asksToWait
	failsForGood
	failsForGoodAndAsks
	failsInSameWords // as ErrPermanent, which it does not match
)

type wrapping int

const (
	bare wrapping = iota
	wrapped
	joined
)

type jitter int

const (
	noJitter jitter = iota
	halves
	triples // which takes a wait past Max
	zeroes
	negates
	// flattens keeps waits short however long the backoff is.
	flattens
	// varies answers differently each time, as a random one does.
	varies
)

// answer is what the nth call of Jitter returns.
func (j jitter) answer(wait time.Duration, n int) time.Duration {
	switch j {
	case halves:
		return wait / 2
	case triples:
		return wait * 3
	case zeroes:
		return 0
	case negates:
		return -wait
	case flattens:
		return ms
	case varies:
		return wait/2 + time.Duration(n+1)*100*time.Microsecond
	}
	return wait
}

func (s scenario) attempt(k int) attempt {
	if k <= len(s.Script) {
		return s.Script[k-1]
	}
	return attempt{}
}

// deadline is when the context would end by itself, if ever.
func (s scenario) deadline() (at time.Duration, ok bool) {
	if s.Cancel.Kind == sim.Deadline {
		return s.Cancel.At, true
	}
	return s.Deadline, s.Deadline > 0
}

// backoff is the capped wait after failure k.
func (s scenario) backoff(k int) time.Duration {
	if s.Base > s.Max>>(k-1) {
		return s.Max
	}
	return s.Base << (k - 1)
}

// Size is the most attempts that a right solution makes.
func (s scenario) Size() int {
	for i, a := range s.Script {
		if a.Outcome == succeeds {
			return i + 1
		}
	}
	return max(s.Attempts, 1)
}

func (s scenario) Horizon() time.Duration {
	longest := max(ms, s.Jitter.answer(s.backoff(s.Size()), s.Size()))
	for _, a := range s.Script {
		longest = max(longest, a.Takes, a.Delay)
	}
	return longest
}

func (s scenario) String() string {
	text := fmt.Sprintf("Attempts %d, Base %s, Max %s", s.Attempts, span(s.Base), span(s.Max)) + [...]string{
		halves: ", Jitter halves the wait", triples: ", Jitter triples the wait", zeroes: ", Jitter answers 0",
		negates: ", Jitter negates the wait", flattens: ", Jitter answers 1ms", varies: ", Jitter answers a little over half",
	}[s.Jitter]
	if s.Cancel.Kind != sim.Never {
		text += ", " + s.Cancel.String()
	}
	if s.Deadline > 0 {
		text += " ahead of a deadline at " + timeline.Clock(s.Deadline)
	}
	var script []string
	for _, a := range s.Script {
		script = append(script, a.String())
	}
	if len(script) < s.Size() {
		script = append(script, "fails each time")
	}
	return text + "; fn " + strings.Join(script, ", then ")
}

// span words a wait. Unlike a time on the clock, it may be under a microsecond.
func span(d time.Duration) string {
	if d != 0 && d.Abs() < time.Microsecond {
		return d.String()
	}
	return timeline.Clock(d)
}

// note words an error that is not an ordinary one.
func (a attempt) note() string {
	name := [...]string{
		failsCanceled: "context.Canceled", failsTimedOut: "context.DeadlineExceeded", asksToWait: "AfterError(" + span(a.Delay) + ")",
		failsForGood: "ErrPermanent", failsForGoodAndAsks: "ErrPermanent and AfterError(" + span(a.Delay) + ")",
		failsInSameWords: "an error that only reads like ErrPermanent",
	}[a.Outcome]
	if name == "" {
		return ""
	}
	return [...]string{wrapped: "a wrapped ", joined: "a joined "}[a.Wrapping] + name
}

func (a attempt) String() string {
	text := "fails"
	if a.Outcome == succeeds {
		text = "succeeds"
	} else if note := a.note(); note != "" {
		text += " with " + note
	}
	if a.NilValue {
		text += " with a nil value"
	}
	if a.Takes > 0 {
		text += " after " + span(a.Takes)
	}
	if a.CancelsCaller {
		text = "cancels ctx and " + text
	}
	return text + [...]string{
		sim.ReturnNil: " (nil if cancelled)", sim.ReturnOwnErr: " (its own error if cancelled)", sim.Ignore: " (ignoring ctx)",
	}[a.OnCancel]
}

func (s scenario) Smaller() []scenario {
	var all []scenario
	add := func(applies bool, change func(*scenario)) {
		if applies {
			smaller := s
			change(&smaller)
			all = append(all, smaller)
		}
	}
	add(s.Cancel.Kind != sim.Never, func(s *scenario) { s.Cancel, s.Deadline = sim.Cancel{}, 0 })
	add(s.Deadline > 0, func(s *scenario) { s.Deadline = 0 })
	// Waits of more than a year cannot be sat through.
	add(s.Jitter != noJitter && s.Max < year, func(s *scenario) { s.Jitter = noJitter })
	for _, n := range sim.Lower(s.Attempts) {
		add(true, func(s *scenario) { s.Attempts, s.Script = n, s.Script[:min(n, len(s.Script))] })
	}
	for _, script := range sim.Fewer(s.Script) {
		add(true, func(s *scenario) { s.Script = script })
	}
	for _, script := range sim.Simpler(s.Script, attempt.simpler) {
		add(true, func(s *scenario) { s.Script = script })
	}
	for _, cancel := range simpler.Cancels(s.Cancel, 0) {
		add(s.Deadline == 0, func(s *scenario) { s.Cancel = cancel })
	}
	// A policy must stay as valid, or as invalid, as it was.
	for _, base := range simpler.Durations(s.Base) {
		add(base <= s.Max && s.Base <= s.Max, func(s *scenario) { s.Base = base })
	}
	for _, most := range simpler.Durations(s.Max) {
		add(s.Base <= most && s.Base <= s.Max, func(s *scenario) { s.Max = most })
	}
	return all
}

func (a attempt) simpler() []attempt {
	var all []attempt
	for _, change := range []func(*attempt){
		func(a *attempt) { a.Outcome, a.Wrapping, a.Delay = fails, bare, 0 },
		func(a *attempt) { a.Wrapping = bare },
		func(a *attempt) { a.Takes = 0 },
		func(a *attempt) { a.OnCancel = sim.ReturnCtxErr },
		func(a *attempt) { a.CancelsCaller = false },
		func(a *attempt) { a.NilValue = false },
	} {
		changed := a
		if change(&changed); changed != a {
			all = append(all, changed)
		}
	}
	changed := a
	for _, changed.Delay = range simpler.Durations(a.Delay) {
		all = append(all, changed)
	}
	for _, a.Takes = range simpler.Durations(a.Takes) {
		all = append(all, a)
	}
	return all
}
