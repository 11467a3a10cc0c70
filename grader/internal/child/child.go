// Package child is the process around a suite: its line to the parent, and its
// watchdog. Every submission is made to import it, so that both are in place
// before the submission initialises.
package child

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	_ "example.com/inflight/grader/internal/child/confine" // must initialise before the submission
	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// The default limit lets an endless recursion take seconds and a gigabyte.
const maxStack = 32 << 20

// Request is this process's job.
var Request wire.Request

var (
	results, output, trial *os.File
	encoded                []byte
)

func init() {
	if standalone != "" {
		startStandalone()
		return
	}
	if os.Getenv(wire.ChildEnv) == "" {
		return // an ordinary test of the harness
	}
	data, err := os.ReadFile(wire.RequestFile)
	Must(err)
	Must(json.Unmarshal(data, &Request))
	results, output, trial = create(wire.ResultsFile), create(wire.OutputFile), create(wire.TrialFile)

	startSignals()
	sched.Configure(Request.Points, Request.Files)
	if s := Request.Survey; s != nil && s.Worker == wire.Workers-1 {
		sched.IgnoreRaces() // it has only wide scenarios, and even building them costs less this way
	}
	debug.SetMaxStack(limit(maxStack))
	Send(wire.Message{Started: true})
	go watch()
}

// startSignals starts the goroutines behind os/signal. They never end, so they must not belong to a run.
func startSignals() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	signal.Stop(signals)
}

func limit[N ~int | ~int64 | ~uint64](whole N) N {
	if Request.ReducedLimits {
		return whole / 8
	}
	return whole
}

func create(name string) *os.File {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
	Must(err)
	return file
}

// Must ends the process if the harness itself has failed.
func Must(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, wire.FaultPrefix, err)
		syscall.Exit(wire.FaultCode)
	}
}

// Send tells the parent something.
func Send(message wire.Message) {
	if standalone != "" {
		tellUser(message)
		return
	}
	line, err := json.Marshal(message)
	Must(err)
	_, err = results.Write(append(line, '\n'))
	Must(err)
}

// Exit ends the process in good order. os.Exit would be taken for the submission's.
func Exit(end wire.End) {
	Send(wire.Message{End: end})
	syscall.Exit(0)
}

// Announce notes which run comes next, and forgets what has been printed so far.
func Announce(t wire.Trial) {
	if standalone != "" {
		return
	}
	encoded = t.Encode(encoded[:0])
	_, err := trial.WriteAt(encoded, 0)
	Must(err)
	if sched.OutputSize() > 0 {
		Must(output.Truncate(0))
	}
}

// Output returns the start of what has been printed since Announce.
func Output(most int) string {
	buf := make([]byte, most)
	n, _ := output.ReadAt(buf, 0) // short output ends in io.EOF
	return string(buf[:n])
}
