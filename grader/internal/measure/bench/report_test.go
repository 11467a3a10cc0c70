package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/measure"
)

func took(runs int, milliseconds ...time.Duration) samples {
	var all samples
	for _, ms := range milliseconds {
		all = append(all, sample{wall: ms * time.Millisecond, runs: runs})
	}
	return all
}

func TestAMissedTargetIsPrintedAsMissed(t *testing.T) {
	for _, tc := range []struct {
		kata, breaks string
		samples      samples
		want         string
		missed       int
	}{
		{"queue", "", took(500, 9000, 1800, 1), "1.80 (≤ 2)", 0},
		{"queue", "", took(500, 1800, 2000), "1.58 (**missed** ≤ 1.5)", 1},
		{"queue", "", took(499, 1000), "499 (**missed** ≥ 500)", 1},
		{"apiclient", "", took(500, 2300), "2.30 (**missed** ≤ 2)", 1},
		{"pool", "", took(3000, 2100), "1.05 (**missed** ≤ 1)", 2},
		{"queue", "limit", took(10, 3100), "3.10 (**missed** ≤ 3)", 1},
	} {
		r := results{floor: took(0, 1000), goTest: took(0, 2000), specimens: []*timed{
			{measure.Subject{Specimen: specimen.Specimen{Kata: "pool"}}, took(3000, 1200)},
			{measure.Subject{Specimen: specimen.Specimen{Kata: tc.kata, Breaks: tc.breaks}}, tc.samples},
		}}
		var out strings.Builder
		assert.Equal(t, tc.missed == 0, r.write(&out), tc.want)
		assert.Contains(t, out.String(), tc.want)
		assert.Equal(t, tc.missed, strings.Count(out.String(), "**missed**"), tc.want)
	}
}
