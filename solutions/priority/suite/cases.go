package priority

import (
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"example.com/inflight/grader/kit"
)

// priority is an actor's action.
type priority int

const highest, lowest priority = math.MaxInt, math.MinInt

func (p priority) String() string {
	switch p {
	case highest:
		return "priority MaxInt"
	case lowest:
		return "priority MinInt"
	}
	return "priority " + strconv.Itoa(int(p))
}

type scenario = kit.Scenario[kit.Limit, priority]

const ms = time.Millisecond

var of = kit.Of[kit.Limit, priority]

func job(at time.Duration, p priority) kit.Actor[priority] {
	return kit.At[priority](at).With(p).Runs(10 * ms)
}

// backlog lines up callers of these priorities, 1ms apart, behind a busy slot.
func backlog(priorities ...priority) scenario {
	s := of(1, job(0, 0).Runs(30*ms))
	for i, p := range priorities {
		s = s.And(job(time.Duration(i+1)*ms, p))
	}
	return s
}

// thinned cancels some callers once the whole backlog has arrived.
func thinned(s scenario, leavers ...int) scenario {
	for i, id := range leavers {
		s.Actors[id] = s.Actors[id].CancelAt(time.Duration(20+i) * ms)
	}
	return s
}

func cases() []kit.Case[kit.Limit, priority] {
	all := kit.SlotCases[priority]("limit", "keeps-busy", "fifo", "result", "cancel", "panic", "bad-args")
	for i, c := range all {
		switch actors := c.Scenario.Actors; {
		case c.Rule == "fifo":
			all[i].Rule = "ties"
		case c.Kind == kit.Once && c.Rule == "limit": // no slot may be held back from the least urgent
			for i := range actors {
				actors[i].Action = lowest
			}
		case c.Kind == kit.Once && c.Rule == "result": // a newcomer must overtake the whole of a long line
			actors[len(actors)-1].Action = highest
		}
	}
	return append(all,
		backlog(1, 3, 2).For("priority"),
		backlog(-2, -1, -3, 0).For("priority"),
		backlog(lowest, -1, highest, 1, lowest).For("priority"),
		// Neighbours that a float64, or a narrower int, cannot tell apart.
		backlog(lowest, lowest+1, 1, math.MaxInt32, highest/2+1, highest-1, highest).For("priority"),
		// The first waiter must not have been picked already, and a long wait earns nothing.
		of(1, job(0, 5).Runs(24*time.Hour), job(ms, 1), job(23*time.Hour, 2)).For("priority"),
		of(1, job(0, 1), job(ms, 0)).And(job(2*ms, 1).Every(9*ms, 12)...).For("priority"),
		of(2, job(0, 0), job(0, 0), job(ms, 1), job(2*ms, 2), job(3*ms, 3), job(15*ms, 4), job(16*ms, 0)).
			For("priority"),
		of(1, job(0, 0), job(ms, 2), job(2*ms, 3), job(10*ms, 1), job(20*ms, 4)).For("priority").As(kit.Ties),
		// A removal from a heap may have to move its replacement up, or down.
		thinned(backlog(20, 10, 19, 9, 8, 18, 17, 7, 6, 5, 4, 16, 15, 14, 13), 4, 9).For("priority"),
		thinned(backlog(1, 2, 3, 4, 5, 6, 7, 8, 9), 9, 1, 5).For("priority"),
		of(1, job(0, 0).Panics(), job(ms, 1), job(2*ms, 3), job(3*ms, 2)).For("panic"),
		backlog(1, 2, 1, 2, 0, 1, 2, 0, 2, 1, 1, 0, 2, 2, 1, 0, 1, 2, 0, 1).For("ties"),
		of(1, job(0, 1).Runs(30*ms), job(5*ms, 1), job(10*ms, 5), job(15*ms, 5), job(35*ms, 9)).
			For("priority").As(kit.Teaching),
	)
}

// generate draws from only three priorities, so that many are equal.
func generate(dice *rand.Rand) scenario {
	s := kit.RandomSlots[priority](dice)
	var few [3]priority
	for i := range few {
		few[i] = kit.Pick(dice, 0, 1, 2, 3, -1, -7, 1000, highest, lowest)
	}
	for i := range s.Actors {
		s.Actors[i].Action = kit.Pick(dice, few[:]...)
	}
	return s
}
