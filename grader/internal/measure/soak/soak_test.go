package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/measure"
)

func TestParseSeeds(t *testing.T) {
	seeds, err := parseSeeds("7,1-3,2")
	require.NoError(t, err)
	assert.Equal(t, []uint64{7, 1, 2, 3}, seeds)
	for _, bad := range []string{"", "x", "3-1", "-1", "1,", "0-18446744073709551615"} {
		_, err := parseSeeds(bad)
		assert.ErrorContains(t, err, "such as 1-10", bad)
	}
}

func TestSummarySaysWhatAShortRunCovered(t *testing.T) {
	kata := &check.Kata{}
	var out strings.Builder
	s := soak{katas: []*check.Kata{kata}, seeds: []uint64{1, 2, 3, 4}, cores: 1, out: &out, entries: []*entry{
		{Subject: measure.Subject{Of: kata}, outcomes: []check.Outcome{check.AsLabelled, check.AsLabelled, check.NoVerdict}},
		{Subject: measure.Subject{Of: kata}, outcomes: []check.Outcome{check.AsLabelled, check.RightFailed}},
	}}
	s.writeSummary(time.Minute)
	assert.False(t, s.clean())
	assert.Contains(t, strings.ReplaceAll(out.String(), " ", ""), "|total|2|0|5|1|0|0|0|1|")
	for _, want := range []string{"2 of 4 seeds covered all 2 specimens", "Seeds [1] ran 1 at once", "Seeds [2] ran 2 at once", "seed 3 covered 1 specimens"} {
		assert.Contains(t, out.String(), want)
	}
}
