package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/inflight/internal/plain"
)

// exitCode is a process status. A command returns one as its error when it has
// already said all there is to say.
type exitCode int

const (
	exitOK          exitCode = 0
	exitFailed      exitCode = 1
	exitUsage       exitCode = 2
	exitCannotJudge exitCode = 3
	exitInterrupted exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// usageError is a mistake on the command line. Any other error means that kata itself failed.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// explainExit prints whatever is left to say about err, and returns the status for it.
func explainExit(err error) exitCode {
	if err == nil {
		return exitOK
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	warnf("%v", err)
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	return exitCannotJudge
}

// warnf writes a message to standard error.
func warnf(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "kata:", plain.Text(fmt.Sprintf(format, args...)))
}

func warnOf(problems []error) {
	for _, problem := range problems {
		warnf("%v", problem)
	}
}
