package apiclient

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"time"

	"example.com/inflight/grader/sim"
	bucket "example.com/inflight/solutions/internal/simbucket"
)

const (
	us  = time.Microsecond
	ms  = time.Millisecond
	sec = time.Second
	day = 24 * time.Hour
)

func client(capacity int, perSecond float64, calls ...call) scenario {
	return scenario{Config: bucket.Config{Capacity: capacity, PerSecond: perSecond}, attempts: 3, calls: calls}
}

// roomy is a client that never runs out of tokens.
func roomy(calls ...call) scenario { return client(50, 100, calls...) }

func (s scenario) with(q quirk) scenario        { s.quirk = q; return s }
func (s scenario) trying(attempts int) scenario { s.attempts = attempts; return s }

func get(at time.Duration, replies ...reply) call { return call{at: at, scripts: []script{replies}} }

func all(at time.Duration, limit int, scripts ...script) call {
	return call{at: at, all: true, limit: limit, scripts: scripts}
}

func (c call) ends(kind sim.CancelKind, at time.Duration) call {
	c.cancel = sim.Cancel{Kind: kind, At: at}
	return c
}

func times(n int, c call) []call { return slices.Repeat([]call{c}, n) }

// tooLarge is a Get that is told to wait longer than a Duration holds, and is cancelled in the end.
func tooLarge(digits string) call {
	return get(0, busy(retryAfter{text: digits, wait: sec, orLonger: true}).after(10*ms), ok(0)).ends(sim.Plain, 5*sec)
}

// lasting makes paths that succeed after so many milliseconds.
func lasting(milliseconds ...time.Duration) []script {
	scripts := make([]script, len(milliseconds))
	for i, n := range milliseconds {
		scripts[i] = script{ok(n * ms)}
	}
	return scripts
}

func ok(takes time.Duration) reply { return code(http.StatusOK).after(takes) }
func code(status int) reply        { return reply{status: status} }
func busy(a retryAfter) reply      { return reply{status: http.StatusTooManyRequests, retryAfter: a} }
func lost(err error) reply         { return reply{err: err} }

func (r reply) after(takes time.Duration) reply       { r.takes = takes; return r }
func (r reply) holding(c content) reply               { r.content = c; return r }
func (r reply) stalling(pause time.Duration) reply    { r.stalls = pause; return r }
func (r reply) lingering(cleanup time.Duration) reply { r.cleanup = cleanup; return r }

// deaf has the response come even if the request is cancelled, as one does that is already on its way.
func (r reply) deaf() reply { r.onCancel = sim.Ignore; return r }

func (r reply) leaving(remaining string, resetSeconds int) reply {
	r.remaining, r.resetIn = remaining, time.Duration(resetSeconds)*sec
	return r
}

func seconds(n int) retryAfter {
	return retryAfter{text: strconv.Itoa(n), wait: time.Duration(n) * sec}
}

func unreadable(text string) retryAfter { return retryAfter{text: text, wait: sec} }

func date(layout string, inSeconds int) retryAfter {
	return retryAfter{layout: layout, wait: time.Duration(inSeconds) * sec}
}

// step is the grid of generated times. Retry-After, and the tokens at the plainer rates, fall on it too.
const step = 500 * ms

// generate makes 2 to 4 paths, in calls of both kinds.
func generate(dice *rand.Rand) scenario {
	s := sim.Pick(dice, roomy(), roomy(), client(1, 2), client(2, 1), client(1, 3), client(2, 0.3), client(1, 7)).trying(1 + dice.IntN(3))
	troubleOneIn := sim.Pick(dice, 1000, 4, 2)
	for paths := sim.Pick(dice, 2, 3, 3, 4, 4); paths > 0; {
		c := call{at: sim.Pick(dice, 0, 0, 0, step/5, step, 2*step), scripts: make([]script, 1)}
		if dice.IntN(2) == 0 {
			c = all(c.at, 1+dice.IntN(3), make([]script, sim.Pick(dice, paths, 1+dice.IntN(paths)))...)
		}
		if dice.IntN(4) == 0 {
			kind := sim.Pick(dice, sim.Plain, sim.AheadOfDeadline, sim.WithCause, sim.Deadline)
			c = c.ends(kind, c.at+sim.Pick(dice, 0, step/2, step, 2*step, 3*step))
		}
		for i := range c.scripts {
			c.scripts[i] = generateScript(dice, troubleOneIn)
		}
		s.calls, paths = append(s.calls, c), paths-len(c.scripts)
	}
	return s
}

func generateScript(dice *rand.Rand, troubleOneIn int) script {
	takes := sim.Pick(dice, 0, step, step, 2*step, 137*ms)
	if dice.IntN(troubleOneIn) > 0 {
		return script{sim.Pick(dice, ok(takes), ok(takes), ok(takes), ok(0).stalling(takes), code(204).after(takes))}
	}
	if dice.IntN(2) == 0 {
		return script{sim.Pick(dice, code(404), code(500), lost(errReset), ok(0).holding(html)).after(takes)}
	}
	wait := sim.Pick(dice, seconds(0), seconds(1), seconds(2), unreadable(""), date(http.TimeFormat, 2))
	return append(script{busy(wait).after(takes)}, generateScript(dice, troubleOneIn)...)
}
