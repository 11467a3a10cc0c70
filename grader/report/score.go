package report

import (
	"fmt"
	"strconv"
	"strings"
)

// Scoring shows how a Result's Score adds up.
type Scoring struct {
	// Parts has one entry for each required rule, and a last one for passing. Their Points sum to the Score.
	Parts []ScorePart `json:"parts"`
	// Unfinished is set when a crash, a deadlock, a runaway or a mass of leaks kept much of the suite from being run.
	// The score is then only what could be shown, and may hide a real attempt with one slip.
	Unfinished bool `json:"unfinished,omitempty"`
	// Note says why the score is low as a whole, if it is.
	Note string `json:"note,omitempty"`
}

// ScorePart is what one rule, or passing, earned.
type ScorePart struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Of     int    `json:"of"`
	// Why is empty for a rule that simply held.
	Why string `json:"why,omitempty"`
}

func (r Result) unfinished() bool { return r.Scoring != nil && r.Scoring.Unfinished }

func (r Result) hasScoreNote() bool { return r.Scoring != nil && r.Scoring.Note != "" }

// sum adds a failure's score up in one line: down from 100 or up from 0, whichever has fewer terms.
func (r Result) sum() string {
	var lost, earned []string
	for i, part := range r.Scoring.Parts {
		if i == len(r.Scoring.Parts)-1 {
			part.Name = "not a pass"
		}
		if part.Points < part.Of {
			lost = append(lost, fmt.Sprintf("%d (%s)", part.Of-part.Points, part.Name))
		}
		if part.Points > 0 {
			earned = append(earned, fmt.Sprintf("%d (%s)", part.Points, part.Name))
		}
	}
	switch {
	case len(earned) == 0:
		return fmt.Sprint("score ", r.Score)
	case len(lost) <= len(earned):
		return fmt.Sprint("score ", r.Score, " = 100 - ", strings.Join(lost, " - "))
	}
	return fmt.Sprint("score ", r.Score, " = ", strings.Join(earned, " + "))
}

// breakdown is nil where there is nothing to add up. A pass always has 100.
func (r Result) breakdown() *Scoring {
	if r.Verdict == Pass {
		return nil
	}
	return r.Scoring
}

func (s *screen) score(r Result) {
	if r.breakdown() == nil {
		return
	}
	s.hang("", normal, r.sum())
	if r.hasScoreNote() {
		s.hang(s.paint(yellow, "note: "), normal, r.Scoring.Note)
	}
}

// scoreCell is the score as a table shows it. One that may hide a real attempt is marked.
func (r Result) scoreCell() string {
	switch {
	case r.Verdict != Pass && r.Scoring == nil && !r.Untouched:
		return ""
	case r.unfinished():
		return strconv.Itoa(r.Score) + "?"
	}
	return strconv.Itoa(r.Score)
}
