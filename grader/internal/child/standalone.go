package child

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/wire"
)

// standalone is set by the linker in an exported program, which reports to a person instead of a parent.
var standalone string

var export wire.Export

// The exit codes of an exported program.
const (
	ruleHeld   = 0
	ruleBroken = 1
	crashed    = 2 // the runtime's own
)

func startStandalone() {
	program, err := os.Executable()
	Must(err)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(program), wire.ExportFile))
	Must(err)
	Must(json.Unmarshal(data, &export))
	if slices.Contains(os.Args[1:], wire.ExportRunArg) {
		syscall.Exit(runAfresh(program))
	}

	runtime.GOMAXPROCS(1)
	time.Local = time.UTC
	Request = export.Request
	startSignals()
	sched.Configure(Request.Points, Request.Files)
	debug.SetMaxStack(maxStack)
	if os.Getenv(wire.ChildEnv) != "" {
		go watch()
		return
	}
	go func() {
		stop := <-sched.Stops()
		onStop(stop) // which may have been set in the meantime
	}()
}

// runAfresh runs the program again and returns its exit code. Only the environment of a new process
// can keep the race detector's report, whose addresses vary, out of the output.
func runAfresh(program string) int {
	scratch, err := os.MkdirTemp("", "inflight-")
	Must(err)
	defer os.RemoveAll(scratch)
	deadInput, unwritten, err := os.Pipe()
	Must(err)
	defer unwritten.Close()
	process, err := os.StartProcess(program, []string{program}, &os.ProcAttr{
		Dir: scratch, Env: export.Env, Files: []*os.File{deadInput, os.Stdout, os.Stderr},
	})
	Must(err)
	state, err := process.Wait()
	Must(err)
	if state.ExitCode() == crashed && export.Message != "" {
		printBroken(export.Message)
		return ruleBroken
	}
	return state.ExitCode()
}

// tellUser takes the place of the parent, and ends the process as soon as the verdict is known.
func tellUser(message wire.Message) {
	switch found := message.Finding; {
	case found != nil && found.Rule == export.FoundAs:
		printBroken(cmp.Or(export.Message, found.Message))
		syscall.Exit(ruleBroken)
	case message.End != 0:
		fmt.Printf("\n✓ this run does not break %s\n", export.Rule)
		syscall.Exit(ruleHeld)
	}
}

// printBroken is where a debugger stops last, with the run's goroutines still in place.
func printBroken(message string) { fmt.Printf("\n✗ %s: %s\n", export.Rule, message) }
