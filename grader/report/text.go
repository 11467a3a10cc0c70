package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
)

// screenHeight is a classic terminal's 24 lines, less one for the next prompt.
const screenHeight = 23

func (r Report) writeText(w io.Writer, style Style) error {
	s := &screen{Style: style}
	if len(r.Results) == 1 {
		l := r.Results[0].fitted(style)
		if style.Width == 0 {
			l.outputLines = allOutput // it is for a file or a pipe, which has room
		}
		s.result(r.Results[0], l)
	} else {
		s.comparison(r)
	}
	_, err := io.WriteString(w, s.String())
	return err
}

// fitted is the roomiest layout in which the result fits one screen, or else the tightest.
func (r Result) fitted(style Style) layout {
	fits := func(l layout) bool {
		s := &screen{Style: style}
		s.result(r, l)
		return len(s.lines) <= screenHeight
	}
	for _, l := range layouts {
		if fits(l) {
			return l
		}
	}
	// A table is tall, and says more than the names of the rules that held.
	terse := layout{inFull: 1, outputLines: 2, shortMissed: true, countHeld: true}
	failures := r.clearestFirst()
	if len(failures) > 0 && failures[0].hasTable() && !r.hasScoreNote() && fits(terse) {
		return terse
	}
	return layouts[len(layouts)-1]
}

func (c Check) hasTable() bool { return c.Explanation != nil && c.Explanation.Interleaving != nil }

func (s *screen) result(r Result, l layout) {
	s.message(r)
	switch {
	case r.Untouched:
		s.gap()
		s.ruleList(r, r.Checks)
	case r.judged():
		s.gap()
		if kept := r.checksThat(held); l.countHeld {
			line := english.Count(len(kept), "rule") + " held"
			if r.Scoring != nil {
				line += " · " + r.sum()
			}
			s.hang(s.symbol(held)+" ", normal, line)
		} else {
			s.ruleList(r, kept)
		}
		s.failures(r, l)
		if l.gaps && r.Verdict == Fail {
			s.gap()
		}
		s.lesserFindings(r, l)
	}
	if l.gaps {
		s.gap()
	}
	if !r.Untouched {
		s.caveats(r)
		if !l.countHeld {
			s.score(r)
		}
		if r.Verdict == Pass && r.Coverage != nil {
			s.hang("", normal, r.covered(s.width()))
		}
		s.provenance(r)
	}
	s.verdictLine(r)
}

// lesserFindings come after the failures, which are often their cause.
func (s *screen) lesserFindings(r Result, l layout) {
	for _, c := range r.checksThat(missed) {
		s.missed(c, l)
	}
	for _, skip := range r.skips() {
		s.hang(s.symbol(skipped)+" ", dim,
			strings.TrimSuffix("skipped "+strings.Join(skip.Rules, ", ")+": "+skip.Reason, ": "))
	}
}

// missed gives a stretch rule's whole message or none of it, since it ends with the scenario that it speaks of.
func (s *screen) missed(c Check, l layout) {
	lead, sentence := s.ruleLead(c, missed), c.sentence()
	if l.shortMissed && columns(lead+plain.Line(sentence)) > s.width() {
		sentence = "missed; --strict shows how"
	}
	s.hang(lead, normal, sentence)
}

func (o outcome) look() (symbol string, i ink) {
	switch o {
	case held:
		return "✓", green
	case broken:
		return "✗", boldRed
	case derived:
		return "↳", red
	case missed:
		return "○", yellow
	}
	return "–", dim
}

func (s *screen) symbol(o outcome) string {
	symbol, i := o.look()
	return s.paint(i, symbol)
}

func (s *screen) ruleList(r Result, checks []Check) {
	var items []string
	for _, c := range checks {
		items = append(items, s.symbol(r.outcome(c))+" "+plain.Line(c.Rule))
	}
	s.flow("", "  ", items)
}

// ruleLead starts the line that tells of a broken or missed rule.
func (s *screen) ruleLead(c Check, o outcome) string {
	symbol, i := o.look()
	lead := s.paint(i, symbol+" "+plain.Line(c.Rule))
	if !c.Required {
		lead += s.paint(dim, " (stretch)")
	}
	return lead + "  "
}

func (s *screen) caveats(r Result) {
	for _, note := range r.Notes {
		s.hang(s.paint(yellow, "note: "), normal, note)
	}
	if len(r.Libraries) > 0 {
		s.hang(s.paint(dim, "uses: "), normal, strings.Join(r.Libraries, ", "))
	}
	if len(r.Similar) > 0 {
		s.hang(s.paint(yellow, "similar: "), normal, r.resemblance("")+"; a place to look, not proof")
	}
}

func (s *screen) provenance(r Result) {
	facts := r.setting()
	if r.SourceHash != "" {
		facts = append([]string{"source " + abbreviate(r.SourceHash)}, facts...)
	}
	if len(facts) > 0 {
		s.hang("", dim, strings.Join(facts, " · "))
	}
}

// setting describes what is known of the grader that judged the submission.
func (r Result) setting() []string {
	var facts []string
	if r.SuiteVersion != "" {
		facts = append(facts, "suite "+abbreviate(r.SuiteVersion))
	}
	if r.GoVersion != "" {
		facts = append(facts, r.GoVersion)
	}
	if r.Isolation != "" && r.Isolation != NotRun {
		facts = append(facts, "isolation "+string(r.Isolation))
	}
	return facts
}

// abbreviate keeps enough of a hash to tell two apart.
func abbreviate(hash string) string {
	hash = hash[strings.LastIndexByte(hash, ':')+1:]
	return hash[:min(len(hash), 10)]
}

func (v Verdict) ink() ink {
	switch v {
	case Pass:
		return "1;" + green
	case Fail:
		return boldRed
	}
	return "1;" + yellow
}

func (s *screen) verdictLine(r Result) {
	verdict := plain.Line(strings.ToUpper(string(r.Verdict)))
	kata, facts := plain.Line(r.Kata), ""
	if r.judged() {
		facts = fmt.Sprintf(" · %s, %s", english.Count(r.Runs, "run"), r.searchTerms())
	}
	room := s.width() - columns(verdict+"  "+kata+" · "+facts)
	name := clipPath(plain.Line(r.Submission), max(room, minWidth/2))
	s.hang(s.paint(r.Verdict.ink(), verdict)+"  ", normal, kata+" · "+name+facts)
}
