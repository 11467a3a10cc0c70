package engine

import (
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// isTurn reports a row at which the schedule mattered: a pause at a line, or a select's
// choice that was either a deviation or made in the instant of the fault.
func (s *story) isTurn(r row) bool {
	if r.Kind != timeline.Chose || s.Trial == nil {
		return r.Kind == timeline.Paused && r.line.Line > 0
	}
	deviated := slices.ContainsFunc(s.Trial.Schedule.Deviations, func(d wire.Deviation) bool {
		return d.Choice == wire.SelectCase
	})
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
