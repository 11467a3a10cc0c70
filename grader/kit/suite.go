package kit

import (
	"math/rand/v2"

	"example.com/inflight/grader/internal/child/search"
)

// Suite is a kata's scenarios, the way to play one, and the way to judge what happened.
type Suite[C, A any] struct {
	// Cases run first, in order, so put the plainest first. Each rule needs at least one,
	// except isolated, no-leaks, no-races and terminates, which the grader checks in every run.
	Cases []Case[C, A]
	// Generate makes a small random scenario with valid arguments, in which nothing panics.
	// If it is nil, the ordinary cases are run again under other schedules instead.
	Generate func(*rand.Rand) Scenario[C, A]
	// Drive plays a scenario. The run ends when Drive, and all that it started through the Run, has returned.
	Drive func(*Run, Scenario[C, A])
	// Check reads a run and lists its faults. Nils among them mean nothing. Of those for one rule, the first is shown.
	Check func(*History, Scenario[C, A]) []*Fault

	// The rest are optional.

	// Work is what tells a real attempt from one that dodges the point, such as Overlaps and HoldsBack.
	// It bears only on the score. Without any, it is enough to run a callback or make a call wait.
	Work []Work
	// OnHang names the rules that can explain a run that hung, in which some moments never came.
	// If there are any, Check is also given such runs, and only its faults for these rules count.
	OnHang []string
	// Alone names the rules whose cases go beyond what the other rules assume, as those of a stretch
	// rule do. Such a case is judged only by its own rule and the ones listed for it here, and a crash,
	// hang or leak in it is charged to its own rule. The rules bad-args and panic are always Alone.
	Alone map[string][]string
	// Allows keeps a failing scenario from being shrunk to one that the kata's contract does not cover.
	Allows func(Scenario[C, A]) bool
	// MayWait is for a kata in which a caller can rightly wait for ever, as at a barrier that never fills.
	// Each actor that has no cancellation is then cancelled, well after all else, so that such a wait is no deadlock.
	MayWait bool
	// Describe takes the place of Scenario.String in reports.
	Describe func(Scenario[C, A]) string
	// Summarise adds to the closing lines of kata trace.
	Summarise func(*History, Scenario[C, A]) []string
}

// Main does the job that the grader left for this process, and exits. Call it from func main.
func (s Suite[C, A]) Main() { search.Main(newSearched(s)) }

// Case is a scenario that was written to test one rule, though every rule judges it.
type Case[C, A any] struct {
	Rule     string
	Kind     Kind
	Scenario Scenario[C, A]
}

// Kind says how a case is run.
type Kind int

// The kinds of case.
const (
	// Ordinary is run under a few schedules, and beside another case to check isolation.
	Ordinary Kind = iota
	// Ties is Ordinary, for a small scenario in which much happens at one instant. It is also
	// run under every schedule with one interruption, and under the most promising with two.
	Ties
	// Once is run once, with no other beside it. It is for a scenario that is large, or only tries arithmetic.
	Once
	// Teaching is Ordinary, and is what kata trace steps through. Without one, that shows the first case.
	Teaching
)

// For makes the scenario an Ordinary case of a rule.
func (s Scenario[C, A]) For(rule string) Case[C, A] { return Case[C, A]{Rule: rule, Scenario: s} }

// As sets the kind.
func (c Case[C, A]) As(kind Kind) Case[C, A] { c.Kind = kind; return c }
