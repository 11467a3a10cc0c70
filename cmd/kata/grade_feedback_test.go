package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/report"
)

func TestNoTwoCandidatesShareAPageOfFeedback(t *testing.T) {
	var results []report.Result
	var want []string
	for _, pair := range [][2]string{
		{"in/zoë.go", "zoë.go.html"}, {"in/zoë.zip", "zoë.zip.html"}, {"in/bo/", "bo.html"},
		{"../a/pool.go", "a_pool.go.html"}, {"b/pool.go", "b_pool.go.html"}, {"B/Pool.go", "B_Pool.go-2.html"},
		{".", "submission.html"}, {"x:\n?y", "x___y.html"},
		{strings.Repeat("é", 127) + "a", strings.Repeat("é", 99) + "a.html"},
	} {
		results, want = append(results, report.Result{Submission: pair[0]}), append(want, pair[1])
	}
	assert.Equal(t, want, feedbackNames(results))
}
