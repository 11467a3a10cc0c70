// Package simfanout is the scenario and the rules of the katas in which one call
// runs a list of tasks under a limit.
package simfanout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/simpler"
)

// Scenario is one call.
type Scenario struct {
	Limit int
	Tasks []Task
	// ByRank gives Tasks[i]'s behaviour to the ith task to start, whichever that
	// is, so that the scenario bites in any order of starting.
	ByRank bool
	Cancel sim.Cancel
	// NilValues makes every second task return nil as its value.
	NilValues bool
	// Again follows the call with another, which must leave the first one's results alone.
	Again bool
}

// Task is how one task behaves.
type Task struct {
	Takes    time.Duration
	Ending   Ending
	OnCancel sim.Reaction
	Cleanup  time.Duration
}

// Ending is what a task does when its time is up.
type Ending int

// The endings.
const (
	Succeed Ending = iota
	Fail
	FailCanceled // its own error is context.Canceled
	Panic
	CancelCaller   // it cancels the call's context, and succeeds
	FailTimedOut   // its own error is context.DeadlineExceeded
	FailWrapped    // its error wraps io.EOF
	FailWithList   // its error is a slice
	PanicInRuntime // it panics with a runtime.Error
)

// Lasting makes tasks that succeed after so many milliseconds.
func Lasting(milliseconds ...int) []Task {
	tasks := make([]Task, len(milliseconds))
	for i, n := range milliseconds {
		tasks[i].Takes = time.Duration(n) * time.Millisecond
	}
	return tasks
}

// Many makes n tasks that succeed after the same time.
func Many(n int, takes time.Duration) []Task { return slices.Repeat([]Task{{Takes: takes}}, n) }

// Then is the tasks, followed by n that succeed after 10ms.
func Then(n int, tasks ...Task) []Task { return append(tasks, Many(n, 10*time.Millisecond)...) }

func (s Scenario) Size() int { return max(len(s.Tasks), s.Limit) }

func (s Scenario) Horizon() (longest time.Duration) {
	for _, task := range s.Tasks {
		longest = max(longest, task.Takes+task.Cleanup)
	}
	return longest
}

func (s Scenario) String() string {
	var words []string
	for _, task := range s.Tasks[:min(len(s.Tasks), 6)] {
		words = append(words, task.String())
	}
	if len(s.Tasks) > len(words) {
		words = append(words, "…")
	}
	text := fmt.Sprintf("limit %d, %d tasks (%s)", s.Limit, len(s.Tasks), strings.Join(words, ", "))
	switch len(s.Tasks) {
	case 0:
		text = fmt.Sprintf("limit %d, no tasks", s.Limit)
	case 1:
		text = fmt.Sprintf("limit %d, 1 task (%s)", s.Limit, words[0])
	}
	if s.ByRank && slices.ContainsFunc(s.Tasks, func(t Task) bool { return t != s.Tasks[0] }) {
		text += " in order of starting"
	}
	if s.NilValues {
		text += ", every second value nil"
	}
	if s.Cancel.Kind != sim.Never {
		text += ", " + s.Cancel.String()
	}
	if s.Again {
		text += ", then a second call"
	}
	return text
}

func (t Task) String() string {
	text := timeline.Clock(t.Takes) + [...]string{
		Fail: " then fails", FailCanceled: " then fails with context.Canceled", Panic: " then panics", CancelCaller: " then cancels ctx",
		FailTimedOut: " then fails with context.DeadlineExceeded", FailWrapped: " then fails with a wrapped io.EOF",
		FailWithList: " then fails with an error of a slice type", PanicInRuntime: " then panics with a runtime error",
	}[t.Ending] + [...]string{
		sim.ReturnNil: " or nil if cancelled", sim.ReturnOwnErr: " or its own error if cancelled", sim.Ignore: " ignoring ctx",
	}[t.OnCancel]
	if t.Cleanup > 0 && t.OnCancel != sim.Ignore {
		text += " and " + timeline.Clock(t.Cleanup) + " to stop"
	}
	return text
}

func (s Scenario) Smaller() []Scenario {
	var all []Scenario
	add := func(change func(*Scenario)) {
		smaller := s
		change(&smaller)
		all = append(all, smaller)
	}
	if s.Cancel.Kind != sim.Never {
		add(func(s *Scenario) { s.Cancel = sim.Cancel{} })
	}
	for _, tasks := range sim.Fewer(s.Tasks) {
		add(func(s *Scenario) { s.Tasks = tasks })
	}
	for _, limit := range sim.Lower(s.Limit) {
		add(func(s *Scenario) { s.Limit = limit })
	}
	for _, tasks := range sim.Simpler(s.Tasks, Task.Simpler) {
		add(func(s *Scenario) { s.Tasks = tasks })
	}
	for _, cancel := range simpler.Cancels(s.Cancel, 0) {
		add(func(s *Scenario) { s.Cancel = cancel })
	}
	if s.NilValues {
		add(func(s *Scenario) { s.NilValues = false })
	}
	return all
}

// Simpler lists plainer versions of the task.
func (t Task) Simpler() []Task {
	var all []Task
	if t.Ending != Succeed {
		all = append(all, Task{Takes: t.Takes, OnCancel: t.OnCancel, Cleanup: t.Cleanup})
	}
	if t.OnCancel != sim.ReturnCtxErr || t.Cleanup > 0 {
		all = append(all, Task{Takes: t.Takes, Ending: t.Ending})
	}
	for _, t.Takes = range simpler.Durations(t.Takes) {
		all = append(all, t)
	}
	return all
}

// Generate makes a small scenario. Its times are mostly on a coarse grid, so that many tie.
func Generate(dice *rand.Rand) Scenario {
	const ms = time.Millisecond
	s := Scenario{Limit: sim.Pick(dice, 1, 2, 2, 3, 3, 4, 9), ByRank: dice.IntN(2) == 0}
	failOneIn := sim.Pick(dice, 1000, 1000, 6, 2)
	for range 1 + dice.IntN(7) {
		task := Task{
			Takes:    sim.Pick(dice, 0, 10*ms, 10*ms, 10*ms, 20*ms, 30*ms, 13370*time.Microsecond),
			OnCancel: sim.Pick(dice, sim.ReturnCtxErr, sim.ReturnCtxErr, sim.ReturnNil, sim.ReturnOwnErr, sim.Ignore),
			Cleanup:  sim.Pick(dice, 0, 0, 5*ms),
		}
		if dice.IntN(failOneIn) == 0 {
			task.Ending = sim.Pick(dice, Fail, Fail, Fail, FailWrapped, FailWithList, FailTimedOut, FailCanceled, FailCanceled, CancelCaller, CancelCaller)
		}
		s.Tasks = append(s.Tasks, task)
	}
	if dice.IntN(3) == 0 {
		s.Cancel.Kind = sim.Pick(dice, sim.Plain, sim.WithCause, sim.Deadline, sim.AheadOfDeadline)
		s.Cancel.At = sim.Pick(dice, 0, 5*ms, 10*ms, 10*ms, 20*ms, 30*ms)
	}
	return s
}

// Labels names the tasks.
func (s Scenario) Labels() []string {
	labels := make([]string, len(s.Tasks))
	for i := range labels {
		labels[i] = sim.Label(i)
	}
	return labels
}

// Plan is the scenario's one call.
func (s Scenario) Plan(label string) sim.CallPlan {
	return sim.CallPlan{Label: label, Cancel: s.Cancel}
}
