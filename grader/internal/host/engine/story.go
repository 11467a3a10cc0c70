package engine

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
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
			} else if point.Kind == rewrite.AfterLoad || point.Effect == wire.Local && (point.Kind == rewrite.EndOfLoop || point.Kind == rewrite.BeforeDeferred) {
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
			r.Kind, r.Text, r.line, r.lane = timeline.Happened, step.Text, step.Line, step.Lane
			if step.Text == "" {
				continue
			}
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

// mishap finds the row at which a goroutine panicked, was left waiting, or completed a race. It is -1 if there is none.
func (s *story) mishap() int {
	if _, sites, _ := s.explainRace(s.raceLog); len(sites) > 0 {
		at := func(site report.Site, r row) bool { return r.File == site.File && r.Line == site.Line }
		for i, r := range s.rows {
			earlier := func(other row) bool { return other.Goroutine != r.Goroutine && at(sites[len(sites)-1], other) }
			if at(sites[0], r) && slices.ContainsFunc(s.rows[:i], earlier) {
				return i
			}
		}
		return slices.IndexFunc(s.rows, func(r row) bool { return at(sites[0], r) })
	}
	for _, g := range s.Goroutines {
		for i, r := range slices.Backward(s.rows) {
			if r.Goroutine == g.ID && r.line.Line > 0 && (r.line == g.At || g.At.Line == 0) {
				return i
			}
		}
	}
	return -1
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
		if next.Goroutine == steps[i].Goroutine && next.Kind != wire.Paused && next.Kind != wire.Printed && !(next.Kind == wire.Blocked && next.Text == "sleep") {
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

// isTurn reports a row at which the schedule mattered: a pause at a line, or a select's
// choice that was either a deviation or made in the instant of the fault.
func (s *story) isTurn(r row) bool {
	if r.Kind != timeline.Chose || s.Trial == nil {
		return r.Kind == timeline.Paused && r.line.Line > 0
	}
	deviated := slices.ContainsFunc(s.Trial.Schedule.Deviations, func(d wire.Deviation) bool { return d.Choice == wire.SelectCase })
	return deviated || r.At == s.From || r.At == s.To || s.Cause == wire.Leak
}

// turns lists the lines at which the schedule mattered, and describes them to end a message.
func (s *story) turns() (clause string, sites []report.Site) {
	var pauses, choices []string
	paused := 0
	for _, r := range s.rows {
		switch {
		case !s.isTurn(r):
		case r.Kind == timeline.Chose:
			sites, choices = s.addSite(sites, r.line, r.Text), append(choices, s.place(r.line))
		default:
			when := map[rewrite.Kind]string{
				rewrite.BeforeStatement: "just before ",
				rewrite.BeforeDeferred:  "just before the deferred call at ",
				rewrite.AfterLoad:       "just after the read at ",
				rewrite.EndOfLoop:       "between two rounds of the loop at ",
				rewrite.InCase:          "on being woken at ",
			}[r.point.Kind] + s.place(r.line)
			if paused++; !slices.Contains(pauses, when) {
				sites, pauses = s.addSite(sites, r.line, "paused here"), append(pauses, when)
			}
		}
	}
	switch {
	case len(pauses) > 2:
		return ", when goroutines were paused at several lines", sites
	case paused > 1:
		return ", when goroutines were paused " + strings.Join(pauses, " and "), sites
	case paused == 1:
		return ", when a goroutine was paused " + pauses[0], sites
	case len(slices.Compact(choices)) == 1:
		return ", when a select with several cases ready took " + choices[0], sites
	}
	return "", sites
}

// faultSites names the solution's part in the event that broke a rule: where it
// was waiting while it should not have been, and where it then made the event happen.
func (s *story) faultSites() (sites []report.Site) {
	if s.fault < 0 {
		return s.lastLine(len(s.rows))
	}
	event := s.rows[s.fault]
	if event.line.Line == 0 {
		// The event is the scenario's own, such as an arrival, so take the next on its lane that the solution had a part in.
		later := func(r row) bool {
			return r.lane == event.lane && (r.line.Line > 0 || strings.Contains(r.Text, " returns "))
		}
		if i := slices.IndexFunc(s.rows[s.fault:], later); i >= 0 {
			return s.sitesBehind(s.fault + i)
		}
	}
	if sites = s.sitesBehind(s.fault); len(sites) == 0 {
		return s.lastLine(s.fault)
	}
	return sites
}

func (s *story) sitesBehind(i int) (sites []report.Site) {
	event := s.rows[i]
	if wait, ok := s.waitBefore(i); ok && s.To > s.From {
		sites = s.addSite(sites, wait.line, fmt.Sprintf("%s from %s", wait.Text, timeline.Clock(wait.At)))
	}
	line := event.line
	if line.Line == 0 {
		returns := func(r row) bool {
			return r.Kind == timeline.Ran && r.point.Kind == rewrite.BeforeStatement && strings.HasPrefix(r.Code, "return")
		}
		if j := s.neighbour(i, -1, returns); j >= 0 && s.rows[j].At == event.At {
			line = s.rows[j].line
		}
	}
	const longest = 40
	note := "here " + event.Text
	if len(note) > longest {
		note = strings.NewReplacer(" the error ", " an error\n").Replace(note)
		note, _, _ = strings.Cut(note, "\n")
	}
	return s.addSite(sites, line, note)
}

// waitBefore finds a wait in the solution that ended only in the instant of a row: that row's own goroutine's, or else the last to end.
func (s *story) waitBefore(i int) (wait row, found bool) {
	for j, r := range slices.Backward(s.rows[:i+1]) {
		if r.At != s.rows[i].At {
			break
		}
		k := s.neighbour(j, -1, func(row) bool { return true })
		if k >= 0 && s.rows[k].Kind == timeline.Blocked && s.rows[k].At < r.At && (!found || r.Goroutine == s.rows[i].Goroutine) {
			wait, found = s.rows[k], true
		}
	}
	return wait, found
}

func (s *story) lastLine(before int) []report.Site {
	for _, r := range slices.Backward(s.rows[:before]) {
		if r.line.Line > 0 {
			return s.addSite(nil, r.line, "the last line to run")
		}
	}
	return nil
}
