package engine

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/internal/wire"
)

// nameGoroutines names each by its role, or by where it was started and its place among those started there.
func (s *story) nameGoroutines() {
	s.names = map[int]string{}
	first := map[int]wire.Line{}
	for _, r := range s.rows {
		if first[r.Goroutine].Line == 0 {
			first[r.Goroutine] = r.line
		}
	}
	var ids []int
	for id := range first {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	alike := map[string]int{}
	for _, id := range ids {
		origin := s.trace.Origins[id]
		start, started := s.point(origin.Point)
		name := "the scenario"
		switch {
		case origin.Role != "":
			name = origin.Role
		case started:
			name = "go at " + s.short(lineOf(start))
		case origin.Timer && first[id].Line > 0:
			name = "timer at " + s.short(first[id])
		case origin.Timer:
			name = "a timer"
		}
		if alike[name]++; alike[name] > 1 {
			name += " (" + ordinal(alike[name]) + ")"
		}
		s.names[id] = name
	}
}

// short names a line, with its file only if there are several.
func (p *Program) short(line wire.Line) string {
	if len(p.files) == 1 {
		return fmt.Sprint("line ", line.Line)
	}
	return p.place(line)
}

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n/10%10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return fmt.Sprint(n, suffix)
}
