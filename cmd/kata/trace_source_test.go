package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

func TestTracedSourceIsOnlyWhatRan(t *testing.T) {
	file := report.File{Name: "pool.go", Text: "package pool\r\n\tvar a = 1\r\n"}
	dir := t.TempDir()
	single, zipped := filepath.Join(dir, file.Name), filepath.Join(t.TempDir(), "pool.zip")
	require.NoError(t, os.WriteFile(single, []byte(file.Text), 0o666))
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	require.NoError(t, archive.AddFS(os.DirFS(dir)))
	require.NoError(t, archive.Close())
	require.NoError(t, os.WriteFile(zipped, data.Bytes(), 0o666))

	runOf := func(code string) timeline.Interleaving {
		return timeline.Interleaving{Rows: []timeline.Row{{}, {File: file.Name, Line: 2, Code: code}, {File: "gone.go"}}}
	}
	for _, path := range []string{single, dir, zipped} {
		assert.Equal(t, []report.File{file}, tracedSource(path, runOf("var a = 1")), path)
		assert.Empty(t, tracedSource(path, runOf("var b = 2")), path)
	}
}
