package breaker

import (
	"time"

	"example.com/inflight/grader/kit"
)

// event is something that a call was seen to do: its entry, or its outcome.
type event struct {
	kind      kind
	at, letIn time.Duration
	// special names the rule, if any, that says how such a call is to count.
	special string
}

type kind int

const (
	ran kind = iota
	refused
	waited  // for its answer, which is never right
	skipped // it was cancelled or invalid, and changes nothing
	succeeded
	failed
	abandoned // neither of those
	unclear   // it failed or was abandoned, as the solution likes
)

type state struct {
	failures      int
	open, probing bool
	opened        time.Duration // when it last opened
	// last is what happened last. It only decides which rule to blame.
	last cause
}

type cause int

const (
	other cause = iota
	refusal
	tripped
	probeFailed
	probeSucceeded
)

// model is the brief, for events that come one at a time.
type model struct {
	*kit.History
	config
	// waived is a rule that the model does not enforce, to learn whether that explains a run.
	waived string
}

func (m model) check(effects []kit.Effect[event]) *kit.Impasse[state] {
	return kit.Model[state, event]{Start: state{opened: -time.Hour}, Next: m.next}.Check(effects)
}

func (m model) cooling(s state, now time.Duration) bool {
	return s.open && m.Later(s.opened+m.Cooldown, now)
}

func (m model) next(s state, e event) []state {
	// Nothing is let in from an opening until a later instant, so a call from that same instant came before it.
	stale := e.kind > skipped && !m.Later(e.letIn, s.opened)
	idle, probing := s, s
	idle.probing, probing.probing = false, s.open
	switch {
	case stale && m.waived == "stale":
		return append(m.follow(s, e), s, idle)
	case stale:
		return []state{s}
	case e.special != "" && e.special == m.waived:
		return []state{idle, probing, s, s.succeed(), m.fail(s, e.at)}
	}
	return m.follow(s, e)
}

func (m model) follow(s state, e event) []state {
	switch {
	case e.kind == skipped:
		return []state{s}
	case e.kind == ran && !s.probing && !m.cooling(s, e.at):
		s.probing = s.open
		return []state{s}
	case e.kind == refused && (s.probing || s.open && !m.Later(e.at, s.opened+m.Cooldown)):
		s.last = refusal
		return []state{s}
	case e.kind == succeeded:
		return []state{s.succeed()}
	case e.kind == failed:
		return []state{m.fail(s, e.at)}
	case e.kind == abandoned || e.kind == unclear:
		idle := s
		if idle.probing = false; e.kind == unclear {
			return []state{idle, m.fail(s, e.at)}
		}
		return []state{idle}
	}
	return nil
}

func (s state) succeed() state {
	if s.open {
		return state{opened: s.opened, last: probeSucceeded}
	}
	return state{opened: s.opened}
}

func (m model) fail(s state, now time.Duration) state {
	if s.open {
		return state{open: true, opened: now, last: probeFailed}
	}
	if s.failures++; s.failures == m.Threshold {
		return state{open: true, opened: now, last: tripped}
	}
	return s
}
