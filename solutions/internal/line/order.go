package line

import (
	"fmt"
	"maps"
	"slices"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/callers"
)

// FirstComeFirstServed holds when callers of one priority start in arrival order.
func (r Run) FirstComeFirstServed() *sim.Violation {
	starter, waiter, found := r.overtaking(func(starter, waiter callers.Visit) bool {
		return waiter.Caller.Arg == starter.Caller.Arg && r.Later(starter.Arrived.At, waiter.Arrived.At)
	})
	if !found {
		return nil
	}
	return r.outOfTurn(starter, waiter, "What records the order of arrival, and does every change to the line keep it?",
		fmt.Sprintf("%s arrived at %s and started at %s, ahead of %s, which had waited since %s", starter.Label,
			timeline.Clock(starter.Arrived.At), timeline.Clock(starter.Granted.At), waiter.Label, timeline.Clock(waiter.Arrived.At)))
}

// MostUrgentFirst holds when nobody starts ahead of a waiter of higher priority, or interrupts running work.
func (r Run) MostUrgentFirst() *sim.Violation {
	starter, waiter, found := r.overtaking(func(starter, waiter callers.Visit) bool { return waiter.Caller.Arg > starter.Caller.Arg })
	if !found {
		return r.interruption()
	}
	return r.outOfTurn(starter, waiter, "How are two waiters compared? It must hold for any two ints, and after a waiter has left.",
		fmt.Sprintf("%s (%s) started at %s, while %s (%s) waited", starter.Label, starter.Note, timeline.Clock(starter.Granted.At), waiter.Label, waiter.Note))
}

// overtaking finds the first start that passed over a waiter who was due before it.
// Of the waiters of one priority, it asks only about the one who has waited longest.
func (r Run) overtaking(due func(starter, waiter callers.Visit) bool) (first, passed callers.Visit, found bool) {
	var starters []*callers.Visit
	lines := map[int][]*callers.Visit{}
	for i, v := range r.Visits {
		lines[v.Caller.Arg] = append(lines[v.Caller.Arg], &r.Visits[i])
		if v.Granted.Happened() {
			starters = append(starters, &r.Visits[i])
		}
	}
	slices.SortFunc(starters, func(a, b *callers.Visit) int { return a.Granted.Seq - b.Granted.Seq })
	priorities := slices.Sorted(maps.Keys(lines))

	// Starts in different slots may be recorded in either order, so only one slot shows the order within an instant.
	oneSlot := r.limit == 1 && r.keepsLimit() == nil
	outwaits := func(waiter *callers.Visit, start sim.Moment) bool {
		return oneSlot && waiter.Granted.Seq > start.Seq || r.Later(r.WaitEnd(*waiter), start.At)
	}
	for _, starter := range starters {
		for _, priority := range slices.Backward(priorities) {
			line := lines[priority]
			for len(line) > 0 && !outwaits(line[0], starter.Granted) {
				line = line[1:]
			}
			lines[priority] = line
			if len(line) > 0 && r.Later(starter.Granted.At, line[0].Arrived.At) && due(*starter, *line[0]) {
				return *starter, *line[0], true
			}
		}
	}
	return first, passed, false
}

func (r Run) outOfTurn(starter, waiter callers.Visit, hint, message string) *sim.Violation {
	if r.Tie(starter.Arrived.At, starter.Granted.At) {
		hint = "Between a release and the waiter waking up, does the slot look free to a newcomer?"
	}
	return &sim.Violation{
		Message: message, Hint: hint, Event: starter.Granted,
		From: starter.Granted.At, To: starter.Granted.At, Lanes: []string{starter.Label, waiter.Label},
	}
}

// interruption finds a running fn whose context ended, unasked, as a more urgent caller arrived.
func (r Run) interruption() *sim.Violation {
	return r.Each(func(v callers.Visit) *sim.Violation {
		if v.Work == nil || !v.Work.SawCancel.Happened() || r.CancelledBy(v, v.Work.SawCancel.At) {
			return nil
		}
		at := v.Work.SawCancel.At
		return r.Each(func(urgent callers.Visit) *sim.Violation {
			if urgent.Caller.Arg <= v.Caller.Arg || !r.Tie(urgent.Arrived.At, at) {
				return nil
			}
			return &sim.Violation{
				Message: fmt.Sprintf("%s (%s) was interrupted at %s, when %s (%s) arrived", v.Label, v.Note, timeline.Clock(at), urgent.Label, urgent.Note),
				Hint:    "Priority decides who gets a freed slot. It never frees one.",
				From:    at, To: at, Lanes: []string{v.Label, urgent.Label}, Event: v.Work.SawCancel,
			}
		})
	})
}
