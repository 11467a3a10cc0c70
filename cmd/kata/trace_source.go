package main

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// longestSource is the most that the grader accepts, so a longer file is not the one that ran.
const longestSource = 1 << 20

// tracedSource reads the files that a run names from a submission. One that cannot
// be read, or no longer holds the lines that ran, is left out: the table is enough without it.
func tracedSource(path string, run timeline.Interleaving) []report.File {
	var tree fs.FS
	if root, err := os.OpenRoot(path); err == nil {
		defer root.Close()
		tree = root.FS()
	} else if archive, err := zip.OpenReader(path); err == nil {
		defer archive.Close()
		tree = archive
	} else {
		tree = os.DirFS(filepath.Dir(path))
	}
	var files []report.File
	tried := map[string]bool{"": true}
	for _, row := range run.Rows {
		if tried[row.File] {
			continue
		}
		tried[row.File] = true
		if file, err := readSource(tree, row.File); err == nil && ran(file, run) {
			files = append(files, file)
		}
	}
	return files
}

func readSource(tree fs.FS, name string) (report.File, error) {
	file, err := tree.Open(name)
	if err != nil {
		return report.File{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, longestSource))
	return report.File{Name: name, Text: strings.TrimPrefix(string(data), "\ufeff")}, err
}

// ran reports whether a file holds every line that the run quotes from it.
func ran(file report.File, run timeline.Interleaving) bool {
	lines := strings.Split(file.Text, "\n")
	return !slices.ContainsFunc(run.Rows, func(row timeline.Row) bool {
		return row.File == file.Name && row.Line > 0 &&
			(row.Line > len(lines) || !strings.Contains(lines[row.Line-1], row.Code))
	})
}
