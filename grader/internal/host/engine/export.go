package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/exportdir"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/internal/plain"
)

// The names in an export's folder.
const (
	exportedSource = "source"
	delveScript    = "breakpoints.dlv"
	noticeFile     = "PRIVATE.txt"
)

const privateNotice = "This export is for the kata's owner alone. Its program holds the private suite, " +
	"so do not send it to a candidate."

// Exported holds the commands that play an exported run; see grader.Exported.
type Exported struct {
	Run, Debug []string
	Notice     string
}

// Export writes the run that a token names into dir, which is absolute.
func (p *Program) Export(ctx context.Context, token, dir string) (Exported, error) {
	walk, err := p.Replay(ctx, token)
	if err != nil {
		return Exported{}, err
	}
	var files []exportdir.File
	var paths []string
	for _, file := range p.files {
		name := path.Join(exportedSource, file.Name)
		files = append(files, exportdir.File{Name: name, Data: []byte(file.Text), Mode: 0o666})
		paths = append(paths, filepath.ToSlash(filepath.Join(dir, name)))
	}
	job, sites, err := p.exportedJob(walk, paths)
	if err != nil {
		return Exported{}, err
	}
	binary, err := p.buildStandalone(ctx, paths)
	if err != nil {
		return Exported{}, err
	}
	program := p.kata.Name
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	files = append(files,
		exportdir.File{Name: program, Data: binary, Mode: 0o777},
		exportdir.File{Name: wire.ExportFile, Data: job, Mode: 0o666},
		exportdir.File{Name: delveScript, Data: breakpoints(sites, walk.Interleaving), Mode: 0o666},
	)
	var notice string
	if p.kata.Private() {
		notice = privateNotice
		files = append(files, exportdir.File{Name: noticeFile, Data: []byte(notice + "\n"), Mode: 0o666})
	}
	program = filepath.Join(dir, program)
	return Exported{
		Notice: notice,
		Run:    []string{program, wire.ExportRunArg},
		Debug:  []string{"dlv", "exec", program, "--init", filepath.Join(dir, delveScript)},
	}, exportdir.Write(dir, files)
}

// exportedJob encodes the run's wire.Export, and returns the lines that its failure names.
func (p *Program) exportedJob(walk Walkthrough, paths []string) (job []byte, sites []report.Site, err error) {
	request := p.complete(wire.Request{Replay: &walk.trial, IgnoreRaces: walk.Rule != wire.NoRaces})
	request.Files = paths
	export := wire.Export{Request: request, Env: childEnv(".", request), Rule: walk.Rule, FoundAs: walk.Rule}
	if walk.Broke {
		message, explanation, err := p.explain(walk.Rule, walk.shown)
		if err != nil {
			return nil, nil, err
		}
		export.FoundAs, export.Message, sites = walk.shown.Rule, plain.Text(message), explanation.Sites
	}
	job, err = json.MarshalIndent(export, "", "  ")
	return job, sites, err
}

func (p *Program) buildStandalone(ctx context.Context, paths []string) ([]byte, error) {
	dir, err := os.MkdirTemp(p.dir.Path, "export")
	if err != nil {
		return nil, err
	}
	child, err := p.suite.BuildStandalone(ctx, p.source, dir, paths)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(child.Path)
}

// breakpoints is a script for Delve. It stops where the failure points and where
// goroutines were paused, or failing those at the first line that runs.
func breakpoints(sites []report.Site, run *timeline.Interleaving) []byte {
	var lines []string
	add := func(file string, line int) {
		if command := fmt.Sprintf("break %s/%s:%d", exportedSource, file, line); !slices.Contains(lines, command) {
			lines = append(lines, command)
		}
	}
	for _, site := range sites {
		if site.Note != packageLevel { // no code runs there
			add(site.File, site.Line)
		}
	}
	if run != nil {
		rows := slices.DeleteFunc(slices.Clone(run.Rows), func(row timeline.Row) bool { return row.Line == 0 })
		for _, row := range rows {
			if row.Kind == timeline.Paused {
				add(row.File, row.Line)
			}
		}
		if len(lines) == 0 && len(rows) > 0 {
			add(rows[0].File, rows[0].Line)
		}
	}
	return []byte(strings.Join(append(lines, "break verdict child.printBroken", "continue\n"), "\n"))
}
