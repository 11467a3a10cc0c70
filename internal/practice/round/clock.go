package round

import "time"

// stopwatch measures a round's time, leaving out pauses.
type stopwatch struct {
	banked time.Duration
	since  time.Time // zero while stopped
}

func (s *stopwatch) start() { s.since = time.Now() }

func (s *stopwatch) stop() { *s = stopwatch{banked: s.elapsed()} }

func (s *stopwatch) stopped() bool { return s.since.IsZero() }

func (s *stopwatch) elapsed() time.Duration {
	if s.stopped() {
		return s.banked
	}
	return s.banked + time.Since(s.since)
}
