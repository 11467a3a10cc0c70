// Package sim is the child's side of the grader: it runs a suite's scenarios on
// a submission in virtual time, records what happens, and has the suite's rules
// judge the record. It exists for the suites in this module; see docs/writing-a-kata.md.
package sim

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// Scenario is the plain data from which a suite drives one run. S is the type itself.
type Scenario[S any] interface {
	// String describes it to a learner in a line or two.
	fmt.Stringer
	// Size is its number of tasks, callers or slots, whichever is most. Budgets scale with it.
	Size() int
	// Horizon is the longest that a right solution can go without an event.
	Horizon() time.Duration
	// Smaller lists simpler scenarios, boldest first. It always gives the same list.
	Smaller() []S
}

// Suite is a kata's scenarios and rules. O holds what a run observes beyond its History.
type Suite[S Scenario[S], O any] struct {
	// Named scenarios run first, in order, so put the plainest first.
	Named []Named[S]
	// Generate makes a small random scenario with valid arguments, in which nothing panics.
	Generate func(*rand.Rand) S
	// Teaching is the scenario that kata trace steps through.
	Teaching S
	// Drive plays a scenario. The run ends when Drive, and all that it started through r, has returned.
	Drive func(r *Run, scenario S, seen *O)
	// Rules need not list isolated, no-leaks, no-races or terminates, which every
	// run checks, but may add to them. A name may appear more than once.
	Rules []Rule[S, O]
	// Backlog, if set, labels the work that waits from the start, for the timeline.
	Backlog func(S) []string
	// Summarise, if set, adds to the closing lines of kata trace.
	Summarise func(Trace[S, O]) []string
}

// Named is a scenario written to test one rule, though every rule judges it.
type Named[S any] struct {
	For      string
	Scenario S
	// Ties marks a small scenario in which much happens at one instant. It is run
	// under every schedule with one deviation, and under the most promising with two.
	Ties bool
	// Stall makes each pre-emption in a Ties scenario last this long, in virtual time. It needs Only.
	Stall time.Duration
	// Only makes For the one rule that judges it, and blames that rule for a
	// crash, hang or leak. It is for invalid arguments, panics and stretch rules.
	Only bool
	// Also lists further rules that judge an Only scenario, if it runs to its end.
	Also []string
	// Large marks a costly scenario. It runs once, under the plainest schedule.
	Large bool
}

// Trace is all that is known of one run.
type Trace[S, O any] struct {
	*History
	Scenario S
	Seen     *O
}

// ReadOnce lets a run's rules share one reading of its trace, which they must not change.
func ReadOnce[S, O, R any](read func(Trace[S, O]) R) func(Trace[S, O]) R {
	var last *History
	var reading R
	return func(t Trace[S, O]) R {
		if t.History != last {
			last, reading = t.History, read(t)
		}
		return reading
	}
}

// Rule is a pure check of a run. Whether it is required is in the suite's kata.json.
type Rule[S, O any] struct {
	Name  string
	Check func(Trace[S, O]) *Violation
	// OnHang also checks runs that hung or ran away, where some moments never came.
	OnHang bool
}

// Violation is how a run broke a rule.
type Violation struct {
	Message string // one sentence of facts, with no capital or full stop
	Hint    string // the likely cause, short of the answer
	// From and To are marked on the timeline, and Lanes are never left out of it.
	From, To time.Duration
	Lanes    []string
	Details  []string // preformatted lines, at most 74 columns wide
	// Event is the moment that broke the rule, if one did. The report names the solution's line behind it.
	Event Moment
}

// placed reports whether it says when the rule was broken.
func (v *Violation) placed() bool { return v.From > 0 || v.To > 0 || len(v.Lanes) > 0 }

// First returns the first violation that is not nil.
func First(violations ...*Violation) *Violation {
	for _, v := range violations {
		if v != nil {
			return v
		}
	}
	return nil
}
