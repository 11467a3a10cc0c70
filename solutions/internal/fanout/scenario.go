// Package fanout is the scenarios and the rules of the katas in which one call
// runs a list of tasks under a limit, and returns a list of results.
package fanout

import (
	"math/rand/v2"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
)

// A Scenario is one call of Run. Its actors are the tasks.
type (
	Scenario = kit.Scenario[Config, struct{}]
	Task     = kit.Actor[struct{}]
)

// Config is all of a scenario but the tasks.
type Config struct {
	kit.Limit
	Cancel kit.Cancel
	// InStartOrder gives the ith script to the ith task to start, whichever that
	// is, so that the scenario tests the same thing in any order of starting.
	InStartOrder bool
	// NilValues makes every second task return nil as its value.
	NilValues bool
	// Again follows the call with another, which must leave the first one's results alone.
	Again bool
}

// Describe shows a scenario in a report.
func Describe(s Scenario) string {
	text := s.Config.Limit.String() + ", " + kit.Of(struct{}{}, s.Actors...).AsTasks("task")
	if s.Config.InStartOrder && slices.ContainsFunc(s.Actors, func(t Task) bool { return t != s.Actors[0] }) {
		text += " in order of starting"
	}
	if s.Config.NilValues {
		text += ", every second value nil"
	}
	if s.Config.Cancel.Kind != kit.Never {
		text += ", " + s.Config.Cancel.String()
	}
	if s.Config.Again {
		text += ", then a second call"
	}
	return text
}

// Generate makes a small random scenario.
func Generate(dice *rand.Rand) Scenario {
	limit, cancel, all := tasks.Random[struct{}](dice)
	return kit.Of(Config{Limit: limit, Cancel: cancel, InStartOrder: dice.IntN(2) == 0}, all...)
}
