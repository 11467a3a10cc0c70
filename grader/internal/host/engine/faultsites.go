package engine

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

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

// faultSites names the solution's part in the event that broke a rule: where it
// was waiting while it should not have been, and where it then made the event happen.
func (s *story) faultSites() (sites []report.Site) {
	if s.fault < 0 {
		return s.lastLine(len(s.rows))
	}
	event := s.rows[s.fault]
	at := s.fault
	if event.line.Line == 0 {
		// The event is the scenario's own, such as an arrival,
		// so take the next on its lane that the solution had a part in.
		later := func(r row) bool {
			return r.lane == event.lane && (r.line.Line > 0 || strings.Contains(r.Text, " returns "))
		}
		if i := slices.IndexFunc(s.rows[s.fault:], later); i >= 0 {
			at += i
		}
	}
	if sites = s.sitesBehind(at); len(sites) == 0 {
		sites = s.stillWaiting(at)
	}
	if len(sites) == 0 {
		sites = s.addSite(nil, s.rows[at].last, "the last line to run")
	}
	if len(sites) == 0 {
		sites = s.lastLine(s.fault)
	}
	if len(sites) == 0 { // the fault is a first call that never returned
		for _, r := range slices.Backward(s.rows) {
			if r.Goroutine == event.Goroutine && r.line.Line > 0 {
				return s.addSite(nil, r.line, "the last line that it came to")
			}
		}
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
			return r.Kind == timeline.Ran && r.point.Kind == rewrite.BeforeStatement &&
				strings.HasPrefix(r.Code, "return")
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

// waitBefore finds a wait in the solution that ended only in the instant of a row:
// that row's own goroutine's, or else the last to end.
func (s *story) waitBefore(i int) (wait row, found bool) {
	for j, r := range slices.Backward(s.rows[:i+1]) {
		if r.At != s.rows[i].At {
			break
		}
		k := s.neighbour(j, -1, func(row) bool { return true })
		woke := k >= 0 && s.rows[k].Kind == timeline.Blocked && s.rows[k].At < r.At
		if woke && (!found || r.Goroutine == s.rows[i].Goroutine) {
			wait, found = s.rows[k], true
		}
	}
	return wait, found
}

// stillWaiting names where the solution stood, if it did nothing in the instant of a row, as when a channel
// is found open. A wait for a WaitGroup is left out, since the cause is whatever that group waits for.
func (s *story) stillWaiting(i int) (sites []report.Site) {
	const most = 2
	seen := map[int]bool{}
	for _, r := range slices.Backward(s.rows[:i]) {
		if r.line.Line > 0 && r.At == s.rows[i].At {
			return nil
		}
		if !seen[r.Goroutine] && r.Kind == timeline.Blocked && r.Text != doing("sync.WaitGroup") && len(sites) < most {
			sites = s.addSite(sites, r.line, fmt.Sprintf("%s from %s", r.Text, timeline.Clock(r.At)))
		}
		seen[r.Goroutine] = true
	}
	return sites
}

func (s *story) lastLine(before int) []report.Site {
	for _, r := range slices.Backward(s.rows[:before]) {
		if r.line.Line > 0 {
			return s.addSite(nil, r.line, "the last line to run")
		}
	}
	return nil
}
