package pace

import (
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"example.com/inflight/grader/kit"
)

// Rate is in starts a second. It is the whole Config of a kata that takes nothing else.
type Rate float64

// The ends of the range that the contracts try, and the rate that is easiest to read on a timeline.
const (
	Slowest Rate = 0.001
	Plain   Rate = 10
	Fastest Rate = 10_000
)

// RandomRate picks a valid rate, often one whose gap is no whole number of nanoseconds.
func RandomRate(dice *rand.Rand) Rate {
	return kit.Pick(dice, Plain, Plain, Plain, Plain, 3, 7, 0.3, 2.5, 700, Slowest, Fastest)
}

// Valid reports whether it is finite and above zero.
func (r Rate) Valid() bool { return r > 0 && !math.IsInf(float64(r), 1) }

// Simpler lists the rates to try in its place when a scenario is shrunk.
func (r Rate) Simpler() []Rate {
	if r == Plain {
		return nil
	}
	return []Rate{Plain}
}

// Gap is the time between starts, or 0 for an invalid rate.
func (r Rate) Gap() time.Duration {
	if !r.Valid() {
		return 0
	}
	return time.Duration(math.Round(float64(time.Second) / float64(r)))
}

// Horizon is how long it takes to start so many callers.
func (r Rate) Horizon(callers int) time.Duration { return time.Duration(callers) * r.Gap() }

// Number is the rate without its unit, to the precision at which rates are compared.
func (r Rate) Number() string { return strconv.FormatFloat(float64(r), 'g', 10, 64) }

func (r Rate) String() string { return r.Number() + " a second" }

// Invalid describes the rate if a constructor must refuse it, and is otherwise empty.
func (r Rate) Invalid() string {
	if r.Valid() {
		return ""
	}
	return "a rate of " + r.Number()
}
