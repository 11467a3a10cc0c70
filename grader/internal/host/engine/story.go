package engine

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/timeline"
)

// story is a traced run in the submission's own terms.
type story struct {
	*Program
	evidence
	rows  []row
	names map[int]string // of goroutines, by ID
	fault int            // the row that broke the rule, or -1
}

// row is a timeline.Row whose Goroutine is still an ID.
type row struct {
	timeline.Row
	line  wire.Line
	point rewrite.Point // of a row that Ran, Chose or was Paused
	lane  string
	// last is the line that its goroutine ran before an event, which a long run has no row for.
	last wire.Line
}

func (p *Program) tell(e evidence) *story {
	s := &story{Program: p, evidence: e, fault: -1}
	steps := e.trace.Steps
	chosen := map[int]int{} // by goroutine, how many cases its select had ready
	for i, step := range steps {
		point, _ := p.point(step.Point)
		r := row{Row: timeline.Row{Goroutine: step.Goroutine, At: step.At}, line: lineOf(point)}
		switch step.Kind {
		case wire.Ran:
			r.Kind, r.point = timeline.Ran, point
			if ready := chosen[step.Goroutine]; ready > 0 && point.Kind == rewrite.InCase {
				r.Kind, r.Text = timeline.Chose, fmt.Sprintf("chosen from %d ready cases", ready)
			} else if addsNothing(point) {
				continue
			}
			delete(chosen, step.Goroutine)
		case wire.Chose:
			if next, _ := s.nextPoint(i); next.Kind == rewrite.InCase {
				chosen[step.Goroutine] = step.Count
				continue
			}
			r.Kind, r.Text = timeline.Chose, fmt.Sprintf("a select in this call had %d cases ready", step.Count)
		case wire.Paused:
			r.Kind, r.Text, r.line = timeline.Paused, "paused", wire.Line{}
			if next, ok := s.nextPoint(i); ok {
				r.line, r.point = lineOf(next), next
			}
			if r.point.Kind == rewrite.InCase {
				r.Text = "woken by this case, then paused"
			}
		case wire.Blocked:
			r.Kind, r.Text, r.line = timeline.Blocked, doing(step.Text), step.Line
			if r.line.Line == 0 || s.inCallback(i) {
				continue // it is the scenario that waits
			}
		case wire.Event:
			r.last = r.line
			r.Kind, r.Text, r.line, r.lane = timeline.Happened, step.Text, step.Line, step.Lane
			if step.Text == "" && i+1 != e.Step {
				continue // a suite's own record, which matters only if it broke the rule
			}
			r.Text = cmp.Or(r.Text, "the suite is called")
		case wire.Printed:
			r.Kind, r.Text, r.line = timeline.Printed, step.Text, wire.Line{}
		case wire.Skipped:
			r.Kind, r.Text, r.line = timeline.Folded, moreSteps(step.Count), wire.Line{}
		default:
			continue
		}
		if code, ok := p.code(r.line); ok {
			r.File, r.Line, r.Code = p.files[r.line.File].Name, r.line.Line, code
		}
		if i+1 == e.Step {
			s.fault = len(s.rows)
		}
		s.rows = append(s.rows, r)
	}
	if e.Cause != wire.Violation {
		s.fault = s.mishap()
	}
	s.nameGoroutines()
	return s
}

// addsNothing is true of a point whose line has been shown already, and that does nothing of note.
func addsNothing(point rewrite.Point) bool {
	again := point.Kind == rewrite.EndOfLoop || point.Kind == rewrite.BeforeDeferred
	return point.Kind == rewrite.AfterLoad || again && point.Effect == wire.Local
}

func moreSteps(n int) string {
	if n == 1 {
		return "1 more step"
	}
	return fmt.Sprint(n, " more steps")
}

// nextPoint is where the goroutine of a step goes on, unless it does something for the scenario first.
func (s *story) nextPoint(i int) (rewrite.Point, bool) {
	steps := s.trace.Steps
	for _, next := range steps[i+1:] {
		stalled := next.Kind == wire.Blocked && next.Text == "sleep"
		if next.Goroutine == steps[i].Goroutine && next.Kind != wire.Paused && next.Kind != wire.Printed && !stalled {
			point, ok := s.point(next.Point)
			if next.Kind != wire.Ran || !ok {
				break
			}
			return point, true
		}
	}
	return rewrite.Point{}, false
}

// inCallback reports whether a goroutine's last step before this one was the scenario's, or a pause.
func (s *story) inCallback(i int) bool {
	steps := s.trace.Steps
	for _, before := range slices.Backward(steps[:i]) {
		if before.Goroutine == steps[i].Goroutine && before.Kind != wire.Printed && before.Kind != wire.Blocked {
			return before.Kind == wire.Event || before.Kind == wire.Paused && steps[i].Text == "sleep"
		}
	}
	return false
}
