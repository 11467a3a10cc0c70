package grader

import (
	"context"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/report"
)

// Environment is what this machine offers the grader.
type Environment struct {
	GoVersion string
	Isolation report.Isolation
	// Each problem is empty, or says what is missing and how to get it.
	GoProblem, RaceProblem, IsolationProblem string
}

// Inspect looks for Go, the race detector's C compiler and isolation.
func Inspect(ctx context.Context) Environment {
	var env Environment
	env.Isolation, env.IsolationProblem = proc.Available()
	suite, err := build.Open(ctx, harness, builtIn()[0])
	if err != nil {
		env.GoProblem, env.RaceProblem = err.Error(), "cannot be checked until Go works"
		return env
	}
	env.GoVersion, env.RaceProblem = suite.GoVersion(), suite.NoRace()
	return env
}
