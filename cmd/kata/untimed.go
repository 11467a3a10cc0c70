package main

import (
	"errors"
	"os"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice"
)

// recordOwnPass marks a kata solved if the result for the workspace's own code is a pass.
// Grading does not depend on the history, so a failure here is only a warning.
func recordOwnPass(kata grader.Kata, results []report.Result) {
	if len(results) != 1 || results[0].Verdict != report.Pass {
		return
	}
	here, err := os.Getwd()
	session, openErr := practice.Open(here)
	if err = errors.Join(err, openErr); err == nil {
		err = session.RecordUntimedPass(kata)
	}
	if err != nil {
		warnf("this pass was not recorded: %v", err)
	}
}
