package engine

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/timeline"
)

// How much a row tells of a failure. Those that tell most are kept when a table is folded.
const (
	nothing = iota
	nearby
	atASwitch
	eventOfTheInstant
	ofTheSameLines
	aroundATurn
	essential
)

// A folded table leaves room on one screen for the rest of a report.
const mostRows, mostColumns = 10, 4

// whole is the table of every row.
func (s *story) whole() *timeline.Interleaving {
	return s.table(slices.Repeat([]bool{true}, len(s.rows)))
}

// folded keeps the turns of the schedule, the lines around them, and the row that broke the rule.
func (s *story) folded() *timeline.Interleaving {
	weights := s.weigh()
	order := make([]int, len(s.rows))
	for i := range order {
		order[i] = i
	}
	distance := func(i int) int { return max(i-s.fault, s.fault-i) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(weights[b]-weights[a], distance(a)-distance(b)) })
	keep, columns := make([]bool, len(s.rows)), map[int]bool{}
	kept := 0
	for _, i := range order {
		room := kept < mostRows && (columns[s.rows[i].Goroutine] || len(columns) < mostColumns)
		if weights[i] > nothing && room || weights[i] == essential && kept < 2*mostRows {
			keep[i], columns[s.rows[i].Goroutine] = true, true
			kept++
		}
	}
	return s.table(keep)
}

func (s *story) weigh() []int {
	weights := make([]int, len(s.rows))
	raise := func(i, weight int) {
		if i >= 0 {
			weights[i] = max(weights[i], weight)
		}
	}
	noticeable := func(r row) bool {
		return r.Kind == timeline.Ran && r.point.Effect != wire.Local && r.point.Effect != wire.Releases
	}
	instants := map[time.Duration]bool{}
	if raise(s.fault, essential); s.fault >= 0 {
		instants[s.rows[s.fault].At] = true
		raise(s.neighbour(s.fault, -1, noticeable), atASwitch)
	}
	for i, r := range s.rows {
		if r.Kind == timeline.Paused || s.isTurn(r) {
			instants[r.At] = true
		}
		if !s.isTurn(r) {
			continue
		}
		raise(i, essential)
		before, after := s.neighbour(i, -1, noticeable), s.neighbour(i, 1, func(r row) bool { return r.Kind != timeline.Paused })
		raise(after, aroundATurn)
		if r.Kind != timeline.Paused {
			continue
		}
		raise(before, aroundATurn)
		// What the others did meanwhile is the point, and above all at the same lines.
		for j := i + 1; j < after; j++ {
			if other := s.rows[j]; noticeable(other) && (other.line == r.line || before >= 0 && other.line == s.rows[before].line) {
				raise(j, ofTheSameLines)
			} else if noticeable(other) || other.Kind == timeline.Blocked {
				raise(j, atASwitch)
			}
		}
	}
	for i, r := range s.rows {
		last := i+1 == len(s.rows) || s.rows[i+1].Goroutine != r.Goroutine
		switch next := s.neighbour(i, 1, func(row) bool { return true }); {
		case next >= 0 && r.Kind == timeline.Ran && s.rows[next].Kind != timeline.Ran && s.rows[next].line == r.line && weights[i] < essential:
			// The next row says the same, and what came of it.
			raise(next, weights[i])
			weights[i] = nothing
		case r.Kind == timeline.Blocked && (next < 0 || s.rows[next].At >= s.To && r.At <= s.From && s.To > s.From):
			raise(i, aroundATurn) // it never woke, or slept through the fault
		case !instants[r.At]:
		case r.Kind == timeline.Happened && s.fault >= 0 && r.lane == s.rows[s.fault].lane && i < s.fault:
			raise(i, ofTheSameLines)
		case r.Kind == timeline.Happened && (i < s.fault || s.fault < 0):
			raise(i, eventOfTheInstant)
		case i > s.fault && s.fault >= 0:
		case r.Kind == timeline.Blocked || noticeable(r) && last:
			raise(i, atASwitch)
		case noticeable(r):
			raise(i, nearby)
		}
	}
	return weights
}

// neighbour finds the nearest row of the same goroutine, in one direction, that is wanted. It is -1 if there is none.
func (s *story) neighbour(i, direction int, wanted func(row) bool) int {
	for j := i + direction; j >= 0 && j < len(s.rows); j += direction {
		if s.rows[j].Goroutine == s.rows[i].Goroutine && wanted(s.rows[j]) {
			return j
		}
	}
	return -1
}

func (s *story) table(keep []bool) *timeline.Interleaving {
	const worthAFold = 5 // the line numbers show a shorter gap
	table := &timeline.Interleaving{}
	columns := map[int]int{}
	left := 0
	for i, r := range s.rows {
		if !keep[i] {
			left++
			continue
		}
		if _, known := columns[r.Goroutine]; !known {
			columns[r.Goroutine], table.Goroutines = len(table.Goroutines), append(table.Goroutines, s.names[r.Goroutine])
		}
		shown := r.Row
		shown.Goroutine, shown.Broke = columns[r.Goroutine], i == s.fault
		if left >= worthAFold && len(table.Rows) > 0 {
			table.Rows = append(table.Rows, timeline.Row{Goroutine: shown.Goroutine, At: s.rows[i-left].At, Kind: timeline.Folded, Text: moreSteps(left)})
		}
		// A callback's events all have the line that called it, which is worth saying only at the break.
		if code, ok := s.code(r.line); ok && (r.Kind != timeline.Happened || shown.Broke) {
			shown.File, shown.Line, shown.Code = s.files[r.line.File].Name, r.line.Line, code
		}
		table.Rows, left = append(table.Rows, shown), 0
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return table
}
