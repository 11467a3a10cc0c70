package wire

import (
	"time"

	"example.com/inflight/grader/timeline"
)

// Message is one line of the results. One field is set.
type Message struct {
	// Started is sent before the submission initialises, and Hello after.
	Started bool     `json:",omitempty"`
	Hello   *Hello   `json:",omitempty"`
	Begin   *Begin   `json:",omitempty"`
	Tally   *Tally   `json:",omitempty"`
	Finding *Finding `json:",omitempty"`
	Trace   *Trace   `json:",omitempty"`
	// End is the last message of a child that did not crash.
	End End `json:",omitempty"`
}

// Hello describes the suite.
type Hello struct {
	Rules []string
	Named []Purpose
	Work  []string // see kit.Work
	Units int      // in the survey, if that is the job
}

// Purpose is what a named scenario is for; see kit.Case.
type Purpose struct {
	For   string
	Ties  bool `json:",omitempty"`
	Alone bool `json:",omitempty"`
	Large bool `json:",omitempty"`
}

// Begin announces a unit of a Survey, one simplification of a Shrink, or a Replay.
type Begin struct {
	Unit     int    `json:",omitempty"`
	Scenario string `json:",omitempty"` // only in a Replay
}

// Tally is what was done since the last Begin.
type Tally struct {
	Runs      [Strategies]int
	Steps     int
	Scenarios int  `json:",omitempty"` // that had not been run before
	Exhausted bool `json:",omitempty"` // every single deviation of a scenario was tried
	Reduced   bool `json:",omitempty"` // the steps ran out first
	// First is set if the unit was a scenario's first run, and it ran to its end.
	First *FirstRun `json:",omitempty"`
	// SetAside describes a scenario that the solution was too slow to finish.
	SetAside string `json:",omitempty"`
}

// FirstRun says whether a named scenario, or a pair of them, put its rule to the test.
type FirstRun struct {
	Case Case
	// Busy is set if the solution ran a callback, sent a value or answered several calls.
	Busy bool `json:",omitempty"`
	// Engaged is set if it ran or sent several, or made a call wait, and so did some of the kata's real work.
	Engaged bool `json:",omitempty"`
	// Broke lists the rules whose checks the run failed.
	Broke []string `json:",omitempty"`
	// Showed lists the entries of Hello.Work that the solution did.
	Showed []string `json:",omitempty"`
}

// End says why a child stopped.
type End int

// The ways to end.
const (
	Finished  End = iota + 1
	Died          // the last run cannot go on, and spoils the process
	Abandoned     // the last run was making progress, but too slowly to finish
	Restart       // a new process should go on, as after a race, which is reported only once in each
)

// Finding is a broken rule.
type Finding struct {
	Rule    string
	Cause   Cause
	Message string
	Hint    string   `json:",omitempty"`
	Details []string `json:",omitempty"`
	// Trial is nil for a failure outside any run, as while the submission initialises.
	Trial *Trial `json:",omitempty"`
	// Checksum is that of the scenario's description, or 0 if it is not known.
	Checksum uint16 `json:",omitempty"`
	// From and To are when the rule was broken, on the run's clock.
	From, To time.Duration `json:",omitempty"`
	// Step is the step of the Trace that broke it, from 1, or 0 if none is known.
	Step int `json:",omitempty"`
	// Goroutines are those to blame for a mishap, or some of them.
	Goroutines []Goroutine `json:",omitempty"`
	Scene      *Scene      `json:",omitempty"`
	Output     string      `json:",omitempty"`
}

// Cause is how a rule came to be broken.
type Cause int

// The causes. From Hang on, a run does not survive.
const (
	Violation Cause = iota // a rule's check of the history
	Leak
	Race
	Hang     // every goroutine waits
	Spin     // steps without end
	Runaway  // output, memory, goroutines or callbacks without end
	Outside  // a wait that virtual time cannot run
	Leftover // a channel, timer or WaitGroup from another run
	Panic    // or an exit, or a fatal error
)

// Fatal reports whether a run ends its process when it fails this way.
func (c Cause) Fatal() bool { return c >= Hang }

// Scene is a run drawn for people.
type Scene struct {
	Scenario string
	Timeline timeline.Timeline
	Summary  []string `json:",omitempty"`
}

// Line is a line of the submission's File-th file. The zero Line is none.
type Line struct {
	File, Line int `json:",omitempty"`
}

// Goroutine is where one stood when its run ended.
type Goroutine struct {
	ID    int
	State string `json:",omitempty"` // what it waits for, in the runtime's words
	At    Line   // its innermost call in the submission
	Start Line   // its go statement, if it has no such call
	Point int    // the last pause point that it passed
}

// Trace is a Replay, step by step.
type Trace struct {
	Scene Scene
	Steps []Step
	// Origins has an entry for each goroutine of the steps, by ID.
	Origins map[int]Origin
	// Missed lists the trial's deviations that the run never came to.
	Missed []Deviation `json:",omitempty"`
}

// Origin is what a goroutine is named after.
type Origin struct {
	Role  string `json:",omitempty"` // set for the suite's own
	Point int    // where it was started, or NoPoint
	Timer bool   `json:",omitempty"`
}

// Step is one thing that a goroutine did.
type Step struct {
	Goroutine int
	Kind      StepKind      `json:",omitempty"`
	At        time.Duration `json:",omitempty"`
	Point     int           // the last that it had passed
	Line      Line          `json:",omitzero"`  // where it stood in the submission, if it Blocked or made an Event
	Count     int           `json:",omitempty"` // of the ready cases that it Chose from, or the steps Skipped
	Text      string        `json:",omitempty"` // an Event in words, what it Printed, or what it is Blocked on
	// Lane is the caller or task that an Event is about.
	Lane string `json:",omitempty"`
}

// StepKind says what a Step is.
type StepKind int

// The kinds of step.
const (
	Ran     StepKind = iota // it went on from the point
	Paused                  // it was pre-empted
	Chose                   // its select had a choice
	Blocked                 // it began to wait
	Event                   // it did something that the scenario records
	Printed
	Ended
	Skipped // there were too many to keep
)
