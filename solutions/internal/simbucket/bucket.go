// Package bucket is solutions/internal/bucket for a suite that is still written on package sim.
package bucket

import (
	"fmt"
	"math"
	"time"

	"example.com/inflight/grader/sim"
)

// Config is a bucket's size and rate.
type Config struct {
	Capacity  int
	PerSecond float64
}

// InvalidConfigs lists each way to get a Config wrong.
var InvalidConfigs = []Config{{0, 10}, {-1, 10}, {1, 0}, {1, -1}, {1, math.NaN()}, {1, math.Inf(1)}, {1, math.Inf(-1)}}

func (c Config) String() string {
	return fmt.Sprintf("capacity %d at %v a second", c.Capacity, c.PerSecond)
}

// Invalid words the argument that a constructor must refuse, or is empty.
func (c Config) Invalid() string {
	switch {
	case c.Capacity < 1:
		return fmt.Sprint("capacity ", c.Capacity)
	case !(c.PerSecond > 0) || math.IsInf(c.PerSecond, 1):
		return fmt.Sprint("a rate of ", c.PerSecond)
	}
	return ""
}

// Refill is how long so many tokens take to come in.
func (c Config) Refill(tokens int) time.Duration {
	if c.Invalid() != "" {
		return 0
	}
	return time.Duration(math.Round(float64(tokens) * float64(time.Second) / c.PerSecond))
}

// Request is one wish for tokens, from when it was made until it was granted or dropped.
type Request struct {
	Label    string
	Tokens   int
	From, To time.Duration
	Granted  bool
	// Event is the moment that ended it, if the history has one.
	Event sim.Moment
}

// slack is how far the contracts let a wait for so many tokens be off.
func slack(h *sim.History, tokens int) time.Duration { return h.Slack + time.Duration(tokens) }

// longAgo is when a new bucket counts as having filled, so that no slack is owed on its first tokens.
const longAgo = -time.Duration(1 << 61)

// Level is the least that a right bucket can hold: every grant has cost its slack as well.
type Level struct {
	config  Config
	history *sim.History
	// Full is when it will be, or became, full. One instant says all that a count and a clock would.
	Full time.Duration
	// exactFull is Full without the slack.
	exactFull time.Duration
}

// Level is that of a new bucket.
func (c Config) Level(h *sim.History) Level { return Level{c, h, longAgo, longAgo} }

// Take removes tokens, going into debt if need be.
func (l *Level) Take(at time.Duration, tokens int) {
	l.Full = max(l.Full, at) + l.config.Refill(tokens) + slack(l.history, tokens)
	l.exactFull = max(l.exactFull, at) + l.config.Refill(tokens)
}

// Exact is the level of a bucket that never rounds. Its times are the ones to show.
func (l Level) Exact() Level {
	l.Full = l.exactFull
	return l
}

// Holds is the instant from which it holds so many tokens. With 0, that is when it is out of debt.
func (l Level) Holds(tokens int) time.Duration {
	return l.Full - l.config.Refill(l.config.Capacity-tokens)
}

// SurelyHolds reports whether the tokens exist at that instant, beyond rounding.
func (l Level) SurelyHolds(at time.Duration, tokens int) bool {
	return at-l.Holds(tokens) > slack(l.history, tokens)
}
