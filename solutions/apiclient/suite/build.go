package apiclient

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
)

const (
	us  = time.Microsecond
	ms  = time.Millisecond
	sec = time.Second
	day = 24 * time.Hour
)

func client(capacity int, perSecond float64) config {
	return config{Config: bucket.Config{Capacity: capacity, PerSecond: perSecond}, attempts: 3}
}

// ample is a client that never runs out of tokens.
var ample = client(50, 100)

func (c config) with(q quirk) config        { c.quirk = q; return c }
func (c config) trying(attempts int) config { c.attempts = attempts; return c }

func get(at time.Duration, r ...reply) actor { return kit.At[call](at).With(call{Paths: []replies{r}}) }

func getAll(at time.Duration, limit int, paths ...replies) actor {
	return kit.At[call](at).With(call{all: true, Paths: paths, Limit: limit})
}

// each gives each reply a path of its own.
func each(all ...reply) (paths []replies) {
	for _, r := range all {
		paths = append(paths, replies{r})
	}
	return paths
}

// lasting makes paths that succeed after so many milliseconds.
func lasting(milliseconds ...time.Duration) (paths []replies) {
	for _, n := range milliseconds {
		paths = append(paths, replies{ok(n * ms)})
	}
	return paths
}

func ok(takes time.Duration) reply { return code(http.StatusOK).after(takes) }
func code(status int) reply        { return reply{status: status} }
func busy(a retryAfter) reply      { return reply{status: http.StatusTooManyRequests, retryAfter: a} }
func noResponse(err error) reply   { return reply{err: err} }

func (r reply) after(takes time.Duration) reply        { r.takes = takes; return r }
func (r reply) holding(c content) reply                { r.content = c; return r }
func (r reply) stalling(pause time.Duration) reply     { r.stalls = pause; return r }
func (r reply) slowToStop(cleanup time.Duration) reply { r.cleanup = cleanup; return r }

// unstoppable has the response come even if the request is cancelled, as one does that is already on its way.
func (r reply) unstoppable() reply { r.onCancel = kit.Ignore; return r }

func (r reply) quota(remaining string, resetIn time.Duration) reply {
	r.remaining, r.resetIn = remaining, resetIn
	return r
}

func seconds(n int) retryAfter {
	return retryAfter{text: strconv.Itoa(n), wait: time.Duration(n) * sec}
}

func unreadable(text string) retryAfter { return retryAfter{text: text, wait: sec} }
func date(layout string, wait time.Duration) retryAfter {
	return retryAfter{layout: layout, wait: wait}
}

// step is the grid of generated times. Retry-After, and the tokens at the plainer rates, fall on it too.
const step = 500 * ms

// generate makes 2 to 4 paths, in calls of both kinds.
func generate(dice *rand.Rand) scenario {
	c := kit.Pick(dice, ample, ample, client(1, 2), client(2, 1), client(1, 3), client(2, 0.3), client(1, 7))
	s := scenario{Config: c.trying(1 + dice.IntN(3))}
	troubleOneIn := kit.Pick(dice, 1000, 4, 2)
	for paths := kit.Pick(dice, 2, 3, 3, 4, 4); paths > 0; {
		a := get(kit.Pick(dice, 0, 0, 0, step/5, step, 2*step))
		if dice.IntN(2) == 0 {
			a = getAll(a.At, 1+dice.IntN(3), make([]replies, kit.Pick(dice, paths, 1+dice.IntN(paths)))...)
		}
		if dice.IntN(4) == 0 {
			a.Cancel.Kind = kit.Pick(dice, kit.ByCancel, kit.AheadOfDeadline, kit.WithCause, kit.ByDeadline)
			a.Cancel.At = a.At + kit.Pick(dice, 0, step/2, step, 2*step, 3*step)
		}
		for i := range a.Action.Paths {
			a.Action.Paths[i] = generateReplies(dice, troubleOneIn)
		}
		s.Actors, paths = append(s.Actors, a), paths-len(a.Action.Paths)
	}
	return s
}

func generateReplies(dice *rand.Rand, troubleOneIn int) replies {
	takes := kit.Pick(dice, 0, step, step, 2*step, 137*ms)
	if dice.IntN(troubleOneIn) > 0 {
		return replies{kit.Pick(dice, ok(takes), ok(takes), ok(takes), ok(0).stalling(takes), code(204).after(takes))}
	}
	if dice.IntN(2) == 0 {
		return replies{kit.Pick(dice, code(404), code(500), noResponse(errReset), ok(0).holding(html)).after(takes)}
	}
	wait := kit.Pick(dice, seconds(0), seconds(1), seconds(2), unreadable(""), date(http.TimeFormat, 2*sec))
	return append(replies{busy(wait).after(takes)}, generateReplies(dice, troubleOneIn)...)
}
