package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
)

// The fixtures here were written by the first release. Each must be read, and written again, without loss.

func TestAReleasedReportOpensWhole(t *testing.T) {
	released, err := os.ReadFile(filepath.Join("testdata", "released", "report.json"))
	require.NoError(t, err)
	var opened report.Report
	require.NoError(t, json.Unmarshal(released, &opened))
	var again strings.Builder
	require.NoError(t, opened.Write(&again, report.JSON, report.Style{}))
	addedScore := regexp.MustCompile(`\s*"score": \d+,`)
	assert.JSONEq(t, string(released), addedScore.ReplaceAllString(again.String(), ""))
	for _, result := range opened.Results {
		assert.Equal(t, result.Verdict == report.Pass, result.Score == 100, result.Submission)
	}
}

func TestAReleasedHistoryOpensWhole(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "script", "released.txtar"))
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, txtar.Write(archive, dir))
	released, again := history.In(filepath.Join(dir, ".kata")), history.In(t.TempDir())
	records, damage, err := released.Read()
	require.NoError(t, err)
	assert.Empty(t, damage)
	for _, record := range records {
		require.NoError(t, again.Append(record))
	}
	want, err := os.ReadFile(released.Path)
	require.NoError(t, err)
	got, err := os.ReadFile(again.Path)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}
