package batch

import (
	"archive/zip"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type noMeter struct{}

func (noMeter) Say(string)          {}
func (noMeter) Searched(int, int)   {}
func (noMeter) Count(report.Result) {}

// folderOf makes a folder of empty files, which are invalid without being built.
func folderOf(t *testing.T, names ...string) string {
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
	return Batch{Kata: grader.Katas()[0], Entries: entries, Jobs: 3}.Run(ctx, noMeter{})
}

func TestResultsKeepTheirOrderAndLitterIsLeftOut(t *testing.T) {
	dir := folderOf(t, "d.go", "a.go", ".DS_Store", "Thumbs.db", "__MACOSX", "~$notes.docx", "c.go", "b.go")
	if runtime.GOOS != "windows" {
		for _, name := range []string{"Icon\r", "a.go:Zone.Identifier"} {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		}
	}
	var names []string
	for _, result := range gradeEach(t.Context(), t, dir) {
		names = append(names, filepath.Base(result.Submission))
	}
	assert.Equal(t, []string{"a.go", "b.go", "c.go", "d.go"}, names)
}

func TestALinkOutOfTheFolderIsNotFollowed(t *testing.T) {
	dir, outside := folderOf(t, "c.go"), filepath.Join(t.TempDir(), "private.go")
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
	assert.Contains(t, results[1].Message, "is empty", "a link within the folder is followed")
}

func TestACancelledBatchStartsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Empty(t, gradeEach(ctx, t, folderOf(t, "a.go", "b.go")))
}

func TestAnArchiveOfManyIsListedAsItsFolderWouldBe(t *testing.T) {
	for want, members := range map[string][]string{
		"ann bo.go":       {"bo.go", "ann/pool.go", "ann/more.go", ".DS_Store"},
		"in/ann in/bo.go": {"in/bo.go", "in/ann/pool.go", "__MACOSX/in/._bo.go"},
		"ann":             {"ann/pool.go", "ann/go.mod"},
		"ann.go":          {"ann.go"},
	} {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		for _, name := range members {
			_, err := archive.Create(name)
			require.NoError(t, err)
		}
		require.NoError(t, archive.Close())
		path := filepath.Join(t.TempDir(), "all.zip")
		require.NoError(t, os.WriteFile(path, data.Bytes(), 0o600))

		entries, err := Each(path)
		require.NoError(t, err)
		var names []string
		for _, entry := range entries {
			names = append(names, filepath.ToSlash(entry.Path[len(path)+1:]))
		}
		assert.Equal(t, want, strings.Join(names, " "))
	}
}
