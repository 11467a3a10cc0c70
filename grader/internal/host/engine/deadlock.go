package engine

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/timeline"
)

// holders says what each goroutine of a deadlock waits for, and who has it.
// Locks and channels are known only by their names, so a holder is named only if just one fits.
func (s *story) holders(stuck []wire.Goroutine) (lines []string) {
	const most = 3
	var told []wire.Line
	for _, g := range stuck {
		if g.At.Line == 0 || s.names[g.ID] == "" || slices.Contains(told, g.At) || len(lines) == most {
			continue
		}
		told = append(told, g.At)
		lines = append(lines,
			fmt.Sprintf("%s %s at %s%s", s.names[g.ID], doing(g.State), s.short(g.At), s.holder(g, stuck)))
	}
	return lines
}

func (s *story) holder(g wire.Goroutine, stuck []wire.Goroutine) string {
	var takers []row
	for _, wanted := range s.child.Points {
		if lineOf(wanted) != g.At && !s.isCaseOf(wanted, g) {
			continue
		}
		switch {
		case wanted.Op == rewrite.Lock && strings.Contains(g.State, "Mutex"):
			takers = s.takers(wanted.Object, rewrite.Lock, rewrite.Unlock, stuck)
		case wanted.Op == rewrite.Send && len(takers) == 0:
			takers = s.takers(wanted.Object, rewrite.Send, rewrite.Receive, stuck)
		case wanted.Op == rewrite.Receive && len(takers) == 0 && s.isUsedFor(wanted.Object, rewrite.Send):
			takers = s.takers(wanted.Object, rewrite.Receive, rewrite.Send, stuck)
		}
	}
	// A goroutine can lock itself out, but its own earlier sends may well have been received.
	others := slices.DeleteFunc(slices.Clone(takers), func(r row) bool { return r.Goroutine == g.ID })
	if len(others) > 0 || !strings.Contains(g.State, "Mutex") {
		takers = others
	}
	if len(takers) == 0 || len(takers) > 1 && takers[0].point.Op == rewrite.Lock {
		return s.whoIsLeft(g, stuck)
	}
	last := takers[len(takers)-1]
	who, fate := s.names[last.Goroutine], "has since finished"
	if i := slices.IndexFunc(stuck, func(other wire.Goroutine) bool { return other.ID == last.Goroutine }); i >= 0 {
		fate = "now waits at " + s.short(stuck[i].At)
	}
	did := map[rewrite.Op]string{
		rewrite.Lock: "locked ", rewrite.Send: "last sent on ", rewrite.Receive: "last took from ",
	}[last.point.Op]
	did += last.point.Object + " at " + s.short(last.line)
	if last.Goroutine == g.ID {
		return "; it " + did + " itself"
	}
	return "; " + who + " " + did + ", and " + fate
}

// whoIsLeft is for a wait that nobody holds the key to, such as on a WaitGroup or a signal.
func (s *story) whoIsLeft(g wire.Goroutine, stuck []wire.Goroutine) string {
	for _, other := range stuck {
		if other.At.Line > 0 && other.At != g.At {
			return "" // its own line tells of it
		}
	}
	return "; no goroutine is left that could end the wait"
}

// isCaseOf reports a case of the select in which g waits.
func (s *story) isCaseOf(point rewrite.Point, g wire.Goroutine) bool {
	return point.Kind == rewrite.InCase && point.File == g.At.File && point.SelectLine == g.At.Line &&
		strings.HasPrefix(g.State, "select")
}

func (s *story) isUsedFor(object string, op rewrite.Op) bool {
	return slices.ContainsFunc(s.child.Points, func(p rewrite.Point) bool { return p.Object == object && p.Op == op })
}

// takers lists, oldest first, the rows at which goroutines took from an object without giving back.
func (s *story) takers(object string, take, give rewrite.Op, stuck []wire.Goroutine) (rows []row) {
	for i, r := range s.rows {
		if r.point.Object != object || r.Kind == timeline.Paused {
			continue
		}
		switch r.point.Op {
		case take:
			moved := s.neighbour(i, 1, func(next row) bool { return next.Kind != timeline.Blocked }) >= 0
			waiting := slices.IndexFunc(stuck, func(g wire.Goroutine) bool { return g.ID == r.Goroutine })
			// A goroutine that waits for a signal has let go of its lock.
			if waiting < 0 || moved && !(take == rewrite.Lock && strings.HasPrefix(stuck[waiting].State, "sync.Cond")) {
				rows = append(rows, r)
			}
		case give:
			own := slices.IndexFunc(rows, func(taken row) bool { return taken.Goroutine == r.Goroutine })
			if len(rows) > 0 && (own >= 0 || take != rewrite.Lock) {
				rows = slices.Delete(rows, max(own, 0), max(own, 0)+1)
			}
		}
	}
	return rows
}
