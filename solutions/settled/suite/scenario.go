package settled

import (
	"math/rand/v2"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

const ms = time.Millisecond

// A scenario is one call of Run. Its actors are the tasks.
type scenario = kit.Scenario[config, struct{}]

type config struct {
	fanout.Config
	Progress progress
}

func (c config) Horizon(int) time.Duration { return c.Progress.Takes }

// progress is how the callback of that name behaves.
type progress struct {
	Nil   bool
	Takes time.Duration
}

func (p progress) String() string {
	switch {
	case p.Nil:
		return ", nil progress"
	case p.Takes > 0:
		return ", progress takes " + kit.Clock(p.Takes)
	}
	return ""
}

// with adds a progress callback to a scenario of package fanout, and shared takes it away.
func with(p progress, s fanout.Scenario) scenario { return kit.Of(config{s.Config, p}, s.Actors...) }
func shared(s scenario) fanout.Scenario           { return kit.Of(s.Config.Config, s.Actors...) }

func generate(dice *rand.Rand) scenario {
	if dice.IntN(4) == 0 {
		return with(progress{Nil: true}, fanout.Generate(dice))
	}
	return with(progress{Takes: kit.Pick(dice, 0, 0, 0, 0, 5*ms, 10*ms)}, fanout.Generate(dice))
}
