package batcher

import (
	"fmt"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/keyed"
	"example.com/inflight/solutions/internal/simpler"
)

// config is the arguments of New. With no fetches, fetch is nil.
type config struct {
	maxSize int
	maxWait time.Duration
	fetches keyed.Jobs
}

func (c config) String() string {
	if what := c.Invalid(); what != "" {
		return what
	}
	return fmt.Sprintf("maxSize %d, maxWait %s, %s", c.maxSize, timeline.Clock(c.maxWait), c.fetches.Describe("fetch"))
}

func (c config) Invalid() string {
	switch {
	case len(c.fetches) == 0:
		return "a nil fetch"
	case c.maxSize < 1:
		return fmt.Sprint("maxSize ", c.maxSize)
	case c.maxWait <= 0:
		return fmt.Sprint("maxWait ", c.maxWait)
	}
	return ""
}

func (c config) Size() int { return c.maxSize }

func (c config) Horizon(int) time.Duration { return c.maxWait + c.fetches.Longest() }

func (config) Note(key int) string { return keyed.Note(key) }

func (c config) Smaller() []config {
	var all []config
	for _, fetches := range c.fetches.Smaller() {
		all = append(all, config{c.maxSize, c.maxWait, fetches})
	}
	for _, maxSize := range sim.Lower(c.maxSize) {
		all = append(all, config{maxSize, c.maxWait, c.fetches})
	}
	for _, maxWait := range simpler.Durations(c.maxWait) {
		all = append(all, config{c.maxSize, maxWait, c.fetches})
	}
	return all
}
