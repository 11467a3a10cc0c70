// Package engine runs a built submission through its suite, and turns what the
// children report into checks and explanations.
package engine

import (
	"context"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/internal/host/scratch"
	"example.com/inflight/grader/report"
)

// Program is a submission linked against its kata's suite.
type Program struct {
	kata   catalog.Kata
	suite  *build.Suite
	source intake.Source
	files  []report.File
	lines  [][]string // of each file
	child  build.Child
	noRace string
	dir    scratch.Dir
	memory *semaphore.Weighted // in bytes, for its children
	// deadInput is a pipe that nobody writes to, so that reading it hangs as a terminal would.
	deadInput [2]*os.File

	isolation atomic.Pointer[report.Isolation]
}

// Build makes a Program, which must be closed. If the submission is at fault, the error is an *intake.Refusal.
func Build(ctx context.Context, suite *build.Suite, kata catalog.Kata, source intake.Source) (_ *Program, err error) {
	p := &Program{kata: kata, suite: suite, source: source, files: source.Files, noRace: suite.NoRace()}
	p.memory = semaphore.NewWeighted(proc.GradingMemory)
	for _, file := range source.Files {
		p.lines = append(p.lines, strings.Split(file.Text, "\n"))
	}
	if p.dir, err = scratch.New(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.Close()
		}
	}()
	if p.child, err = suite.Build(ctx, source, p.dir.Path); err != nil {
		return nil, err
	}
	p.deadInput[0], p.deadInput[1], err = os.Pipe()
	return p, err
}

// Isolation is the confinement that the children ran under.
func (p *Program) Isolation() report.Isolation {
	if level := p.isolation.Load(); level != nil {
		return *level
	}
	return report.NotRun
}

// Archive is the compiled file of a package that the submission imports.
func (p *Program) Archive(importPath string) string { return p.child.Archives[importPath] }

// Close removes the program's files.
func (p *Program) Close() {
	p.deadInput[0].Close()
	p.deadInput[1].Close()
	p.dir.Remove()
}
