package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/internal/host/rewrite"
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
	keep := make([]bool, len(s.rows))
	for i := range keep {
		keep[i] = !s.repeatedBy(i, i+1)
	}
	return s.table(keep, false)
}

// repeatedBy reports whether a later row has the same line of the same goroutine, and says what came of it.
func (s *story) repeatedBy(i, later int) bool {
	if later < 0 || later >= len(s.rows) || i == s.fault {
		return false
	}
	r, next := s.rows[i], s.rows[later]
	said := next.Kind == timeline.Blocked || next.Kind == timeline.Happened
	return r.Kind == timeline.Ran && said && next.Goroutine == r.Goroutine && next.line == r.line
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
	return s.table(keep, true)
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
		// The lines on either side of a pause are the two halves of what should have been one step.
		var lines []wire.Line
		resumed := s.neighbour(i, 1, func(r row) bool { return r.Kind != timeline.Paused })
		for _, j := range slices.Concat(s.stretch(i, -1, 2), s.stretch(i, 1, 2)) {
			if r.Kind == timeline.Paused || j == resumed {
				raise(j, aroundATurn)
				lines = append(lines, s.rows[j].line)
			}
		}
		// What the others did meanwhile is the point, and above all at the same lines.
		for j := i + 1; j < resumed && r.Kind == timeline.Paused; j++ {
			if other := s.rows[j]; telling(other) && slices.Contains(lines, other.line) {
				raise(j, ofTheSameLines)
			} else if noticeable(other) || other.Kind == timeline.Blocked {
				raise(j, atASwitch)
			}
		}
	}
	for i, r := range s.rows {
		last := i+1 == len(s.rows) || s.rows[i+1].Goroutine != r.Goroutine
		switch next := s.neighbour(i, 1, func(row) bool { return true }); {
		case s.repeatedBy(i, next):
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

// telling is true of a line that ran and does more than take or release a lock, which a reader expects anyway.
func telling(r row) bool {
	bracket := r.point.Op == rewrite.Lock || r.point.Op == rewrite.Unlock || strings.HasPrefix(r.Code, "defer ")
	return r.Kind == timeline.Chose || r.Kind == timeline.Ran && !bracket
}

// stretch finds up to so many of a goroutine's nearest telling rows, in one direction and within the instant.
func (s *story) stretch(i, direction, most int) (rows []int) {
	for j := i; len(rows) < most; {
		if j = s.neighbour(j, direction, telling); j < 0 || direction < 0 && s.rows[j].At != s.rows[i].At {
			break
		}
		rows = append(rows, j)
	}
	return rows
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

func (s *story) table(keep []bool, brief bool) *timeline.Interleaving {
	const worthAFold = 8 // the line numbers show a shorter gap
	table := &timeline.Interleaving{}
	columns := map[int]int{}
	left := 0
	for i, r := range s.rows {
		if !keep[i] {
			left++
			continue
		}
		if _, known := columns[r.Goroutine]; !known {
			columns[r.Goroutine] = len(table.Goroutines)
			table.Goroutines = append(table.Goroutines, s.names[r.Goroutine])
		}
		shown := r.Row
		shown.Goroutine, shown.Broke = columns[r.Goroutine], i == s.fault
		if left >= worthAFold && len(table.Rows) > 0 {
			table.Rows = append(table.Rows, timeline.Row{
				Goroutine: shown.Goroutine, At: s.rows[i-left].At, Kind: timeline.Folded, Text: moreSteps(left),
			})
		}
		// A callback's events all have the line that called it, which is worth saying only at the break.
		if r.Kind == timeline.Happened && !shown.Broke && brief {
			shown.File, shown.Line, shown.Code = "", 0, ""
		}
		table.Rows, left = append(table.Rows, shown), 0
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return table
}
