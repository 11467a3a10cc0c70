// Package kit is all that the suite of a kata imports. With it, a suite plays scenarios on a
// solution in virtual time, records what happens, and judges the record. The grader does the
// rest: it searches the schedules, shrinks what fails, and draws it.
//
// # The idea
//
//	Scenario --Drive--> History --Check--> Faults
//
// A [Scenario] is plain data: a Config, which holds the arguments of the kata's constructor, and a
// list of actors. An [Actor] arrives at some time, may be cancelled, has a [Script] for its
// callback, and has an Action of the kata's own type, such as a priority. Where there is nothing
// to say, either type is struct{}.
//
// A [Suite] has named scenarios, each a [Case] for one rule, and can generate random ones. Its
// Drive function plays a scenario on the solution, through a [Run], which records each [Call] into
// the solution and each [Callback] out of it. Its Check function reads the finished [History], and
// returns a [Fault] for each rule that was broken. The command kata new writes a whole suite.
//
// Four rules need no code. Every run is checked for no-leaks, no-races and terminates, and cases
// are run in overlapping pairs for isolated. Nor does bad-args, for a constructor: see [Run.Construct].
//
// # Driving
//
// Where one value serves many callers, the actors are the callers: [Run.Construct] makes the
// value, and [Scenario.Play] gives each actor a [Player] with which to make its call.
//
// Where there is a single call, the actors are its tasks, and the call's own [Cancel] is a field of
// the Config. Make the call with [Run.Call], have task i run
//
//	r.Callback(ctx, s.Lane(i), s.Actors[i].Script)
//
// and describe the scenario with [Scenario.AsTasks]. Callbacks that belong to no actor, such as the
// loads of a cache, are a []Script in the Config.
//
// Where the solution takes or returns a channel, feed it with [Send] and [Close], and watch it with [Receive],
// each channel from a goroutine of its own. They give up at a set time, so that a solution which never answers
// breaks a rule and does not hang the run. [History.Transfers] lists them, and the timeline shows them.
//
// Keep anything else that a rule needs, such as a result, with [Run.Record]. A suite's goroutines
// must share nothing that changes, except through the Run and a [Counter]: a mutex, a channel or an
// atomic of the suite's own would order the solution's goroutines, and hide their races. A suite must
// also do the same in each run, so it uses no random numbers except the dice that it is given.
//
// # Checking
//
// A check enforces a sentence of the kata's brief, never a likeness to one solution. Time is
// virtual, so "at once" means that no time passes. Compare times with [History.Later] and
// [History.Tie], which allow for rounding. Events at one instant may come in either order, unless
// one caused the other. Check lower bounds too: a solution that does nothing keeps every limit.
//
// Common rules come ready, as the methods of [History] and [Callers] whose names begin with Check,
// with [SlotCases] and [RandomSlots] for their scenarios. [Fault.As] renames one.
//
// Where the solution is a state machine, and calls that overlap may take effect in either order, write
// the brief as a [Model]. Its Check finds an order that fits, or else the call that none explains.
//
// One bug should fail one rule. Where several rules would describe the same mistake, put them in
// order of blame with [cmp.Or], which keeps the first fault. List the others separately, and above
// all a stretch rule, so that a fault which shows in every run hides nothing else:
//
//	return []*kit.Fault{cmp.Or(lostToCancel(h), late(h)), early(h), stretch(h)}
//
// # Describing and shrinking
//
// The kit describes, measures and shrinks a scenario by itself. A Config or an Action may have any
// of these methods, with a value receiver, to help it:
//
//	String() string                    // as a report should show it; an Action's may be empty
//	Invalid() string                   // of a Config: the argument that must be refused, or ""
//	Size() int                         // its slots or tasks, if they may outnumber the actors
//	Horizon(actors int) time.Duration  // how long it can keep a right solution waiting with no event
//	Simpler() []T                      // what to try in its place, boldest first
//
// To shrink a scenario, the kit drops actors, takes away their cancellations and failures, rounds their
// times, and simplifies the Config and each Action. A value of any type T with a Simpler method, at any
// depth, is replaced by what that returns, which must come to an end if it is repeated. Otherwise:
//
//   - a struct has its exported fields simplified, one at a time; unexported ones are left alone
//   - a slice is shortened, but never emptied, and has its elements simplified
//   - an int or int64 is a count, and is lowered as far as 1
//   - a bool becomes false, and a uint8, which suits an enumeration, becomes 0
//   - a Duration becomes 0 or rounder, and a Cancel or a Script plainer
//
// What Invalid returns never changes on the way, and [Suite.Allows] can rule out more.
package kit
