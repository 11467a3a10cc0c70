package simfanout

import (
	"time"

	"example.com/inflight/grader/sim"
)

const ms = time.Millisecond

// Uploads is the teaching scenario: one slow task holds a slot while four quick ones share the other.
var Uploads = Scenario{Limit: 2, Tasks: Lasting(80, 10, 20, 10, 10)}

// Common are the scenarios of the rules that pool and settled share.
var Common = []sim.Named[Scenario]{
	{For: "order", Scenario: Scenario{Limit: 3, Tasks: Lasting(30, 20, 10)}},
	{For: "keeps-busy", Scenario: Scenario{Limit: 2, Tasks: Uploads.Tasks, ByRank: true}},
	{For: "keeps-busy", Scenario: Scenario{Limit: 8, Tasks: []Task{{Takes: 13370 * time.Microsecond}, {Takes: 48 * time.Hour}, {Takes: 7 * ms}}}},
	{For: "limit", Scenario: Scenario{Limit: 1, Tasks: Lasting(10, 0, 20)}},
	{For: "limit", Ties: true, Scenario: Scenario{Limit: 2, Tasks: Many(5, 10*ms)}},
	{For: "no-leaks", Ties: true, Scenario: Scenario{Limit: 3, Tasks: Many(3, 10*ms)}},
	{For: "once", Ties: true, Scenario: Scenario{Limit: 2, Tasks: Many(4, 0)}},
	{For: "empty", Scenario: Scenario{Limit: 2}},
	{For: "empty", Scenario: Scenario{Limit: 1, ByRank: true}},

	{For: "cancel", Scenario: Scenario{Limit: 2, Tasks: Then(3), Cancel: sim.Cancel{Kind: sim.Before}}},
	{For: "cancel", Scenario: Scenario{Limit: 1, Tasks: Then(1), Cancel: sim.Cancel{Kind: sim.Before}}},
	{For: "cancel", Scenario: Scenario{Limit: 2, Tasks: Then(2), Cancel: sim.Cancel{Kind: sim.Deadline}}},
	{For: "cancel", Ties: true, Scenario: Scenario{Limit: 2, Tasks: Then(4),
		Cancel: sim.Cancel{Kind: sim.AheadOfDeadline, At: 5 * ms}}},
	{For: "cancel", Scenario: Scenario{Limit: 2, Tasks: Then(5), Cancel: sim.Cancel{Kind: sim.Deadline, At: 15 * ms}}},
	// Two slots come free as ctx is cancelled, and neither task gives an error that would stop its worker.
	{For: "cancel", Ties: true, Scenario: Scenario{Limit: 2, ByRank: true, Cancel: sim.Cancel{Kind: sim.WithCause, At: 10 * ms},
		Tasks: Then(3, Task{Takes: 10 * ms, OnCancel: sim.Ignore}, Task{Takes: 20 * ms, OnCancel: sim.ReturnNil})}},
	{For: "cancel", Scenario: Scenario{Limit: 1, ByRank: true, Cancel: sim.Cancel{Kind: sim.Deadline, At: 5 * ms},
		Tasks: Then(1, Task{Takes: 10 * ms, OnCancel: sim.ReturnNil})}},
	{For: "cancel", Scenario: Scenario{Limit: 1, ByRank: true, Tasks: Then(2, Task{Takes: 10 * ms, Ending: CancelCaller})}},
	{For: "cancel", Ties: true, Scenario: Scenario{Limit: 1, ByRank: true, Tasks: Then(2, Task{Ending: CancelCaller})}},
	{For: "no-leaks", Scenario: Scenario{Limit: 2, ByRank: true, Cancel: sim.Cancel{Kind: sim.Plain, At: 5 * ms},
		Tasks: Then(2, Task{Takes: time.Hour, OnCancel: sim.Ignore}, Task{Takes: 10 * ms, Cleanup: 20 * ms})}},

	{For: "bad-args", Only: true, Scenario: Scenario{Limit: 0, Tasks: Then(2)}},
	{For: "bad-args", Only: true, Scenario: Scenario{Limit: -1, Tasks: Then(1)}},

	// A wide limit finds a hidden cap, and a long list a buffer that was assumed to be enough.
	{For: "keeps-busy", Large: true, Scenario: Scenario{Limit: 300, Tasks: Many(310, 10*ms)}},
	{For: "keeps-busy", Large: true, Scenario: Scenario{Limit: 10_000, Tasks: Many(10_000, 10*ms)}},
	{For: "once", Large: true, Scenario: Scenario{Limit: 2, Tasks: Many(10_000, 0)}},
	{For: "few-goroutines", Only: true, Large: true, Scenario: Scenario{Limit: 2, Tasks: Many(60, 10*ms)}},
	{For: "few-goroutines", Only: true, Large: true, Scenario: Scenario{Limit: 200, Tasks: Many(3, 10*ms)}},
}
