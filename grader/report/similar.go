package report

import (
	"fmt"
	"strings"
)

// Match is other code that a submission resembles. It is a place to look, and no proof of copying.
type Match struct {
	// One of these is set: the path of another submission, or the name of a solution that kata solution prints.
	Submission string `json:"submission,omitempty"`
	Solution   string `json:"solution,omitempty"`
	// Share is the percentage of the shorter of the two that the other has too, leaving out the stub's code.
	Share int `json:"share"`

	// Files is the other's source.
	Files    []File    `json:"-"`
	Passages []Passage `json:"-"`
}

// Passage is some lines of a submission, and those of a Match that say the same.
type Passage struct{ Own, Other Lines }

// Lines runs from one line of a file to another, both included.
type Lines struct {
	File     string
	From, To int
}

const similarCaution = "A match is a place to look, not proof: short right answers converge."

// label names the other code. folder is left off the path of a submission.
func (m Match) label(folder string) string {
	if m.Solution != "" {
		return "the kata's solution “" + m.Solution + "”"
	}
	return strings.TrimPrefix(m.Submission, folder)
}

// resemblance lists the matches on one line, or is empty.
func (r Result) resemblance(folder string) string {
	var parts []string
	for _, m := range r.Similar {
		parts = append(parts, fmt.Sprintf("%s (%d%%)", m.label(folder), m.Share))
	}
	if r.MoreSimilar > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", r.MoreSimilar))
	}
	return strings.Join(parts, ", ")
}

// resemblances says who resembles whom, under a table of submissions.
func (s *screen) resemblances(r Report) {
	folder, names := r.shortNames()
	found := false
	for i, result := range r.Results {
		if len(result.Similar) > 0 {
			s.hang(s.paint(yellow, "similar: "), normal, names[i]+" to "+result.resemblance(folder))
			found = true
		}
	}
	if found {
		s.hang("", dim, similarCaution)
	}
}
