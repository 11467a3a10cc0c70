package kit

import (
	"maps"
	"slices"
)

// CheckOrder is the rule fifo: a freed slot, of which there are so many, goes to the longest waiter.
// If priority is not nil, that holds among equals, and the rule priority says that a higher one goes first.
func (r Callers) CheckOrder(limit int, priority func(Caller) int) *Fault {
	var starters []*Caller
	lines := map[int][]*Caller{}
	if priority == nil {
		priority = func(Caller) int { return 0 }
	}
	for i, c := range r.All {
		lines[priority(c)] = append(lines[priority(c)], &r.All[i])
		if c.Served.Happened() {
			starters = append(starters, &r.All[i])
		}
	}
	slices.SortFunc(starters, func(a, b *Caller) int { return a.Served.Seq - b.Served.Seq })
	priorities := slices.Sorted(maps.Keys(lines))

	// Starts in different slots may be recorded in either order, so only one slot shows the order within an instant.
	oneSlot := limit == 1 && len(r.Callbacks) > 0 && r.CheckLimit(r.Callbacks, limit) == nil
	outwaits := func(waiter *Caller, start Moment) bool {
		return oneSlot && waiter.Served.Seq > start.Seq || r.Later(r.WaitEnd(*waiter), start.At)
	}
	for _, starter := range starters {
		own := priority(*starter)
		// Of the waiters of one priority, only the one who has waited longest matters.
		for _, p := range slices.Backward(priorities) {
			line := lines[p]
			for len(line) > 0 && !outwaits(line[0], starter.Served) {
				line = line[1:]
			}
			if lines[p] = line; len(line) == 0 || !r.Later(starter.Served.At, line[0].Arrived.At) {
				continue
			}
			if p > own || p == own && r.Later(starter.Arrived.At, line[0].Arrived.At) {
				return r.outOfTurn(*starter, *line[0], p > own)
			}
		}
	}
	return nil
}

func (r Callers) outOfTurn(starter, waiter Caller, outranked bool) *Fault {
	f := Faultf(ruleFIFO, "%v arrived at %v and started at %v, ahead of %v, which had waited since %v",
		starter, starter.Arrived, starter.Served, waiter, waiter.Arrived).
		WithHint("What records the order of arrival, and does every change to the line keep it?")
	if outranked {
		f = Faultf(rulePriority, "%v (%s) started at %v, while %v (%s) waited",
			starter, starter.Note, starter.Served, waiter, waiter.Note).
			WithHint("How are two waiters compared? It must hold for any two ints, and after a waiter has left.")
	}
	if r.Tie(starter.Arrived.At, starter.Served.At) {
		f.Hint = "Between a release and the waiter waking up, does the slot look free to a newcomer?"
	}
	return f.At(starter.Served)
}
