package batch

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"example.com/inflight/grader/report"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// pileOf makes a folder of empty files, which are invalid without being built.
func pileOf(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	return dir
}

func gradeEach(ctx context.Context, t *testing.T, dir string) []report.Result {
	t.Helper()
	entries, err := Each(dir)
	require.NoError(t, err)
	return Batch{Kata: "pool", Entries: entries, Jobs: 3}.Run(ctx, NewMeter(io.Discard, len(entries), 0))
}

func TestResultsKeepTheirOrderAndLitterIsLeftOut(t *testing.T) {
	dir := pileOf(t, "d.go", "a.go", ".DS_Store", "Thumbs.db", "__MACOSX", "~$notes.docx", "c.go", "b.go")
	var names []string
	for _, result := range gradeEach(t.Context(), t, dir) {
		names = append(names, filepath.Base(result.Submission))
	}
	assert.Equal(t, []string{"a.go", "b.go", "c.go", "d.go"}, names)
}

func TestALinkOutOfThePileIsNotFollowed(t *testing.T) {
	dir, outside := pileOf(t, "c.go"), filepath.Join(t.TempDir(), "private.go")
	require.NoError(t, os.WriteFile(outside, []byte("package private\n\nfunc Run("), 0o600))
	if err := os.Symlink(outside, filepath.Join(dir, "a.go")); err != nil {
		t.Skip(err)
	}
	require.NoError(t, os.Symlink("c.go", filepath.Join(dir, "b.go")))
	results := gradeEach(t.Context(), t, dir)
	require.Len(t, results, 3)
	assert.Equal(t, report.Invalid, results[0].Verdict)
	assert.Contains(t, results[0].Message, "leads outside the folder")
	assert.Empty(t, results[0].Files)
	assert.Contains(t, results[1].Message, "is empty", "a link within the pile is followed")
}

func TestACancelledBatchStartsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Empty(t, gradeEach(ctx, t, pileOf(t, "a.go", "b.go")))
}

func TestMeterOffATerminal(t *testing.T) {
	var out strings.Builder
	meter := NewMeter(&out, 2, 0)
	meter.Say("building")
	meter.Say("building")
	meter.Count(report.Result{Submission: "a\x1b.go", Verdict: report.Pass})
	meter.Close()
	assert.Equal(t, "building\n[1/2] a\\x1b.go: pass\n", out.String())
}

func TestTheBarNeverWrapsAndIsErased(t *testing.T) {
	const width = 30
	var out strings.Builder
	meter := NewMeter(&out, 2, width)
	meter.Count(report.Result{Verdict: report.Pass})
	meter.Close()
	for line := range strings.SplitSeq(out.String(), "\r") {
		assert.Less(t, len([]rune(line)), width)
	}
	assert.Regexp(t, "█{10}░{10} 1/2.*\r {29}\r$", out.String())
}

func TestASearchShowsItsProgressOnlyOnATerminal(t *testing.T) {
	shown := func(width int) string {
		var out strings.Builder
		meter := NewMeter(&out, 1, width)
		meter.Searched(500, 1000)
		meter.Searched(501, 1000)
		meter.Close()
		return out.String()
	}
	assert.Regexp(t, "^\r█{10}░{10}  50% searched\r +\r$", shown(80))
	assert.Empty(t, shown(0))
}
