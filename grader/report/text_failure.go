package report

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
)

// layout is how much room failures may take.
type layout struct {
	inFull      int  // how many failures are shown in full; the rest get their sentence and lines
	outputLines int  // of the solution's own output
	context     bool // a line of source before each site
	gaps        bool // blank lines between the parts
	allHints    bool // for the failures given briefly too
	shortMissed bool // a missed stretch rule gets one line
	countHeld   bool // the rules that held are counted, not named
}

// allOutput is the outputLines that cuts nothing of what a solution printed.
const allOutput = math.MaxInt

// layouts runs from the roomiest to the tightest.
var layouts = [...]layout{
	{inFull: 3, outputLines: 8, context: true, allHints: true, gaps: true},
	{inFull: 2, outputLines: 4, context: true, allHints: true, gaps: true},
	{inFull: 1, outputLines: 4, context: true, allHints: true, gaps: true},
	{inFull: 1, outputLines: 3, context: true, gaps: true},
	{inFull: 1, outputLines: 3, context: true, gaps: true, shortMissed: true},
	{inFull: 1, outputLines: 3, context: true, shortMissed: true},
	{inFull: 1, outputLines: 3, shortMissed: true},
}

// Failures renders the message and the explained failures, without the list of rules.
func (r Result) Failures(style Style) string {
	s := screen{Style: style}
	s.message(r)
	if !r.Untouched {
		s.failures(r, layouts[0])
	}
	return s.String()
}

// message writes the cause of a verdict, and the lines behind it.
func (s *screen) message(r Result) {
	s.paragraph("", r.headline())
	s.excerpt(r.excerpt(r.Sites, true))
}

func (s *screen) failures(r Result, l layout) {
	var shown []Check
	var hints []string
	apart := true // brief failures stay together, as a list
	failures := r.clearestFirst()
	for i, c := range failures {
		if hasRule(failures[:i], c.Follows) {
			// Its own message would name the actors of a scenario that is not shown.
			s.hang(s.ruleLead(c, broken), normal, "follows from "+c.Follows)
			continue
		}
		inFull := c.Explanation != nil && len(shown) < l.inFull
		if l.gaps && (inFull || apart) {
			s.gap()
		}
		apart = inFull
		s.hang(s.ruleLead(c, broken), normal, c.sentence())
		switch {
		case inFull:
			s.explanation(r, *c.Explanation, shown, l)
			shown = append(shown, c)
		case c.Explanation != nil:
			s.scenarioUnlessShown(c.Explanation.Scenario, shown)
			s.locations(r, c, shown)
		}
		if e := c.Explanation; e != nil && e.Hint != "" && (inFull || l.allHints) && !slices.Contains(hints, e.Hint) {
			s.hang("  "+s.paint(yellow, "hint: "), normal, e.Hint)
			hints = append(hints, e.Hint)
		}
		if i == 0 && c.Replay != "" {
			s.traceCommand(r, c.Rule)
		}
	}
}

// explanation leaves out whatever an earlier failure has shown: one bug often breaks several rules.
func (s *screen) explanation(r Result, e Explanation, earlier []Check, l layout) {
	shownBy := func(same func(Explanation) bool) string {
		for _, c := range earlier {
			if same(*c.Explanation) {
				return c.Rule
			}
		}
		return ""
	}
	if rule := shownBy(e.sameRun); rule != "" {
		line := "same run as " + rule
		if e.Interleaving == nil && e.Timeline != nil && e.Timeline.Fault != nil {
			line += ", " + faultLabel(*e.Timeline)
		}
		s.hang("  ", dim, line)
	} else {
		if e.Scenario != "" {
			s.hang("  "+s.paint(dim, "smallest scenario: "), normal, e.Scenario)
		}
		if e.Interleaving != nil {
			s.interleaving(*e.Interleaving, l.outputLines)
		} else if e.Timeline != nil {
			s.timeline(*e.Timeline)
		}
	}
	if shownBy(func(o Explanation) bool { return slices.Equal(o.Details, e.Details) }) == "" {
		for _, detail := range e.Details {
			s.paragraph("  ", detail)
		}
	}
	if rule := shownBy(e.sameSites); rule != "" {
		s.hang("  ", dim, "same lines as "+rule)
	} else {
		s.excerpt(r.excerpt(e.sitesBesideTable(), l.context))
	}
	often := e.recurrence()
	if often != "" && shownBy(func(o Explanation) bool { return o.recurrence() == often }) == "" {
		s.hang("  ", dim, often)
	}
	if shownBy(func(o Explanation) bool { return o.Output == e.Output }) == "" {
		s.output(e.Output, l.outputLines)
	}
}

// sameRun ignores the fault, since each rule finds its own in a run.
func (e Explanation) sameRun(o Explanation) bool {
	if e.Interleaving != nil || o.Interleaving != nil {
		return e.Scenario == o.Scenario && reflect.DeepEqual(e.Interleaving, o.Interleaving)
	}
	if e.Timeline == nil || o.Timeline == nil {
		return e.Timeline == nil && e.Scenario != "" && e.Scenario == o.Scenario
	}
	return e.Scenario == o.Scenario && reflect.DeepEqual(e.Timeline.Lanes, o.Timeline.Lanes)
}

func (e Explanation) sameSites(o Explanation) bool {
	return len(e.Sites) > 0 && slices.Equal(e.Sites, o.Sites)
}

// scenarioUnlessShown says who the actors are in the message of a failure that is given briefly.
func (s *screen) scenarioUnlessShown(scenario string, earlier []Check) {
	sameScenario := func(c Check) bool { return c.Explanation.Scenario == scenario }
	if scenario != "" && !slices.ContainsFunc(earlier, sameScenario) {
		s.hang("  "+s.paint(dim, "in: "), normal, scenario)
	}
}

// locations names the lines of a failure that is given briefly, unless they have been named.
func (s *screen) locations(r Result, c Check, earlier []Check) {
	if slices.ContainsFunc(earlier, func(o Check) bool { return c.Explanation.sameSites(*o.Explanation) }) {
		return
	}
	var places []string
	for _, line := range r.excerpt(c.Explanation.Sites, false) {
		if !strings.Contains(c.Message, line.Location()) {
			places = append(places, line.Location())
		}
	}
	if len(places) > 0 {
		s.hang("  "+s.paint(red, "▶ "), normal, strings.Join(places, ", "))
	}
}

// output sets the solution's prints behind a bar, so that none can pose as the report's own.
func (s *screen) output(text string, limit int) {
	if text == "" {
		return
	}
	lines := strings.Split(plain.Text(strings.TrimRight(text, "\r\n")), "\n")
	more := ""
	if len(lines) > limit {
		lines, more = lines[:limit-1], "… "+english.Count(len(lines)-limit+1, "more line")
	}
	lead := "  output │ "
	for _, line := range lines {
		parts := []string{clip(line, s.width()-columns(lead))}
		if limit == allOutput && parts[0] != line {
			parts = wrap(line, s.width()-columns(lead))
		}
		for _, part := range parts {
			s.add(s.paint(dim, lead) + part)
			lead = "         │ "
		}
	}
	if more != "" {
		s.add(s.paint(dim, lead+more))
	}
}
