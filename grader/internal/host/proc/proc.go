// Package proc runs one process within limits, and leaves nothing of it behind.
package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"example.com/inflight/grader/report"
)

// GradingMemory is for all the processes of one grading at once. With the grader's own memory, and what a process
// can take between two polls, it fits in a container of 768 MB. It is the same everywhere, so that a verdict is too.
const GradingMemory = 660 << 20

// Spec describes a process. A zero limit is no limit.
type Spec struct {
	Path string // under Confine, absolute
	Args []string
	Dir  string   // under Confine, the only folder that it may read and write
	Env  []string // its whole environment
	// Stdin may be nil. Output receives standard output, and standard error too if Errors is nil.
	Stdin, Output, Errors *os.File
	// Confine asks for all the isolation that this system has. The program must
	// be a suite's child, which installs the system-call filter itself.
	Confine bool

	CPU    time.Duration
	Memory int64 // resident bytes
	Wall   time.Duration
}

// Limit names what a process was stopped for exceeding.
type Limit int

// The limits.
const (
	NoLimit Limit = iota
	CPULimit
	MemoryLimit
	WallLimit
)

// Exit says how a process ended.
type Exit struct {
	Code       int // -1 after a signal
	Exceeded   Limit
	CPU        time.Duration
	PeakMemory int64 // the most that was seen while polling
	Isolation  report.Isolation
}

// confineVariable asks package confine to act. Its value is the system-call filter, if any.
const confineVariable = "INFLIGHT_CONFINE"

// usage is what a running process has consumed.
type usage struct {
	cpu      time.Duration
	resident int64
}

// Available reports the isolation that Confine obtains here, and if none, why and what would mend it.
func Available() (level report.Isolation, whyNot string) {
	if err := isolationProblem(); err != nil {
		return report.Unconfined, err.Error()
	}
	return report.Confined, ""
}

// Run waits for the process to end. An error means that it could not be run, or that ctx was cancelled.
func Run(ctx context.Context, spec Spec) (Exit, error) {
	if err := ctx.Err(); err != nil {
		return Exit{}, err
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return Exit{}, err
	}
	defer null.Close()
	cmd := exec.Command(spec.Path, spec.Args...)
	cmd.Dir = spec.Dir
	cmd.Env = append([]string{}, spec.Env...) // nil would mean all of the user's
	cmd.Stdin = cmp.Or(spec.Stdin, null)
	cmd.Stdout = cmp.Or(spec.Output, null)
	cmd.Stderr = cmp.Or(spec.Errors, spec.Output, null)
	if spec.Confine {
		cmd.Env = append(cmd.Env, confineVariable+"=")
	}

	child, err := launch(cmd, spec.Confine)
	if err != nil {
		return Exit{}, err
	}
	defer child.release()
	exit, err := watch(ctx, child, spec)
	child.kill() // whatever it started
	if ctx.Err() != nil {
		return Exit{}, ctx.Err()
	}
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return Exit{}, err
	}
	state := cmd.ProcessState
	exit.Code, exit.CPU = state.ExitCode(), state.UserTime()+state.SystemTime()
	exit.Isolation = child.isolation()
	if exit.Isolation == report.NotRun && exit.Exceeded == NoLimit {
		return Exit{}, fmt.Errorf("the test program ended (%v) before it had confined itself", state)
	}
	return exit, nil
}

// watch kills the child at its first limit, and returns only when it has ended.
func watch(ctx context.Context, child *child, spec Spec) (Exit, error) {
	var exit Exit
	started := time.Now()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for exit.Exceeded == NoLimit && ctx.Err() == nil {
		select {
		case err := <-child.ended:
			return exit, err
		case <-ctx.Done():
		case <-poll.C:
			used := child.usage()
			exit.PeakMemory = max(exit.PeakMemory, used.resident)
			exit.Exceeded = spec.exceeded(used, time.Since(started))
		}
	}
	child.kill()
	return exit, <-child.ended
}

func (s Spec) exceeded(used usage, wall time.Duration) Limit {
	switch {
	case s.Memory > 0 && used.resident > s.Memory:
		return MemoryLimit
	case s.CPU > 0 && used.cpu > s.CPU:
		return CPULimit
	case s.Wall > 0 && wall > s.Wall:
		return WallLimit
	}
	return NoLimit
}
