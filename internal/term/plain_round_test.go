package term

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/round"
)

func TestARoundShowsNoScore(t *testing.T) {
	status := failing("one was left")
	status.Result.Score, status.Result.Scoring = 71, &report.Scoring{Note: "the score is halved"}
	var printed strings.Builder
	printChange(Console{Writer: &printed, Width: 80}, round.Status{}, status)
	for _, shown := range []string{printed.String(), send(roundOf(t, pool), classic, status)} {
		assert.Contains(t, shown, "one was left")
		assert.NotContains(t, shown, "score")
	}
}
