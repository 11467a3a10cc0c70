package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// copied has ann match bo, whose lines are two further down, and the reference.
func copied() Report {
	ann, bo := passing("inbox/ann.go"), failing("inbox/bo.go")
	bo.Files = []File{{"bo.go", "\n\n" + strings.ReplaceAll(sampleSource, "next", "cursor")}}
	passage := Passage{Lines{"pool.go", 11, 12}, Lines{"bo.go", 13, 14}}
	ann.Similar = []Match{
		{Submission: bo.Submission, Share: 96, Files: bo.Files, Passages: []Passage{passage}},
		{Solution: "reference", Share: 71},
	}
	ann.MoreSimilar = 2
	return New(ann, bo, invalid("inbox/cy.go"))
}

func TestMatchesAreWordedAsAPlaceToLook(t *testing.T) {
	const list = "bo.go (96%), the kata's solution “reference” (71%), and 2 more"
	wide := Style{Width: 120}
	assert.Contains(t, render(t, copied(), Text, wide), "similar: ann.go to "+list+"\nA match is a place to look")
	assert.Contains(t, render(t, New(copied().Results[0]), Text, wide), list+"; a place to look")
	rows := readCSV(t, copied())
	assert.Contains(t, rows[1], "inbox/"+list)
	assert.Regexp(t, `"similar": \[\s+\{\s+"submission": "inbox/bo.go",\s+"share": 96\s+\}`,
		render(t, copied(), JSON, Style{}))
}

func TestNoMatchReachesACandidateOrAStudent(t *testing.T) {
	ann := copied().Results[0]
	plain := ann
	plain.Similar, plain.MoreSimilar = nil, 0
	assert.Equal(t, feedback(t, plain), feedback(t, ann))
	assert.Equal(t, jobSummary(t, New(plain)), jobSummary(t, New(ann)))
	for _, format := range []Format{Gradescope, GitHub, JUnit} {
		assert.Equal(t, render(t, New(plain), format, Style{}), render(t, New(ann), format, Style{}), format)
	}
}

func TestAMatchOfHugeFilesIsCutShort(t *testing.T) {
	huge := passing("a.go")
	huge.Files[0].Text = strings.Repeat(strings.Repeat("x", 1000)+"\n", 1000)
	whole := Lines{"pool.go", 1, 1000}
	huge.Similar = []Match{{Files: huge.Files, Passages: []Passage{{whole, whole}, {whole, whole}}}}
	view := candidate{Result: huge}.Matches()[0]
	assert.True(t, view.Cut)
	assert.Len(t, view.Passages, 1)
	assert.Len(t, view.Passages[0], mostMatchedRows)
	assert.Equal(t, widestMatchedLine, columns(string(view.Passages[0][0].Other.Code)))
}
