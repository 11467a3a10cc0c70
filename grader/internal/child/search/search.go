// Package search is a child's main: it chooses which scenarios to run under which
// schedules, and tells the parent what they break. It knows nothing of any kata.
package search

import (
	"time"

	"example.com/inflight/grader/internal/child"
	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// Suite is a kata's scenarios and rules.
type Suite interface {
	Describe() wire.Hello
	// Scenario fails for a case that does not exist.
	Scenario(wire.Case) (Scenario, bool)
}

// Scenario can be run any number of times.
type Scenario interface {
	String() string
	Traits() Traits
	// Smaller counts the simpler scenarios that Case.Shrunk can name.
	Smaller() int
	NewRun() Run
}

// Traits are what the search must know of a scenario; see kit.Case.
type Traits struct {
	Size           int
	Horizon, Stall time.Duration
	Alone          string
	Large          bool
}

// wide scenarios run without the race detector, whose cost for each goroutine would dwarf
// all else. It cannot be turned on again, so they have a process of their own.
func (t Traits) wide() bool { return t.Size > 400 }

// Run is one playing of a scenario.
type Run interface {
	// Play is called in virtual time, and returns when the scenario is over.
	Play()
	// Read comes before the rest, once the run is over or has been stopped.
	Read(outcome sched.Outcome, stopped bool) Facts
	// Faults checks the rules that are wanted.
	Faults(wanted func(rule string) bool) []Fault
	// Showed lists the kata's work that the solution did; see kit.Work.
	Showed() []string
	Scene() *wire.Scene
	// Events describes the run's events, by the keys that sched.Event was given.
	Events() map[int]Event
}

// Facts are what the search must know of a run.
type Facts struct {
	Busy, Engaged  bool // as in wire.FirstRun
	LastEvent, End time.Duration
	Unfinished     []string // the calls that have not returned
}

// Fault is a broken rule. It is drawn only if it is news.
type Fault struct {
	wire.Finding
	Draw func() (scene *wire.Scene, event int)
}

// Event is something that a scenario recorded.
type Event struct{ Lane, Text string }

// Main does the job that the parent left for this process, and exits.
func Main(suite Suite) {
	r := &runner{suite: suite}
	child.OnStop(r.stopped)
	hello := suite.Describe()
	var job func()
	switch request := child.Request; {
	case request.Survey != nil:
		s := newSurvey(r, hello.Named, *request.Survey)
		hello.Units = len(s.units)
		job = s.work
	case request.Shrink != nil:
		job = func() { shrink(r, *request.Shrink) }
	default:
		job = func() { replay(r, *request.Replay) }
	}
	child.Send(wire.Message{Hello: &hello})
	job()
	r.exit(wire.Finished)
}
