package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/internal/host/dump"
	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/internal/wire"
)

// Backstops for what a child's own watchdog misses.
const (
	childCPU  = 60 * time.Second
	childWall = 10 * time.Minute
	maxRead   = 32 << 20
)

func childEnv(dir string, request wire.Request) []string {
	return []string{
		wire.ChildEnv + "=1",
		// The patched runtime is for one processor.
		"GOMAXPROCS=1",
		// Huge pages spare a short-lived process most of its page faults.
		fmt.Sprintf("GORACE=atexit_sleep_ms=0 no_huge_pages_for_shadow=0 log_path=%s report_bugs=%t",
			wire.RaceFile, !request.IgnoreRaces),
		"GOTRACEBACK=single", "TZ=UTC", "TMPDIR=" + dir,
		"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), // Windows loads no program without it
	}
}

// complete adds what a child must know of the submission.
func (p *Program) complete(request wire.Request) wire.Request {
	request.Points = len(p.child.Points)
	request.EveryLine = p.noRace != "" || request.Replay != nil && p.pausesLocally(*request.Replay)
	for i := range p.files {
		request.Files = append(request.Files, fmt.Sprintf("%s/%d.go", wire.SourceDir, i))
	}
	return request
}

// launchWith runs one child with so much memory. A crash becomes a finding on the run that it interrupted.
func (p *Program) launchWith(ctx context.Context, request wire.Request, memory int64) (transcript, error) {
	dir, err := os.MkdirTemp(p.dir.Path, "run")
	if err != nil {
		return transcript{}, err
	}
	defer os.RemoveAll(dir)
	request = p.complete(request)
	job, err := json.Marshal(request)
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, wire.RequestFile), job, 0o600)
	}
	if err != nil {
		return transcript{}, err
	}
	output, err := os.OpenFile(filepath.Join(dir, wire.OutputFile), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return transcript{}, err
	}
	defer output.Close()

	exit, err := proc.Run(ctx, proc.Spec{
		Path: p.child.Path, Dir: dir, Env: childEnv(dir, request), Stdin: p.deadInput[0], Output: output, Confine: true,
		CPU: childCPU, Memory: memory, Wall: childWall,
	})
	if err != nil {
		return transcript{}, err
	}
	if exit.Exceeded == proc.MemoryLimit && memory < proc.GradingMemory {
		return transcript{}, errOutgrown
	}
	p.isolation.Store(&exit.Isolation)

	t := readTranscript(readFile(dir, wire.ResultsFile), readFile(dir, wire.TrialFile))
	if t.end == 0 {
		printed := readFile(dir, wire.OutputFile)
		if err := cmp.Or(p.suiteCrash(exit.Code, printed), graderFault(t, exit, printed, dir)); err != nil {
			return transcript{}, err
		}
		t.addCrash(describeCrash(exit, printed))
	}
	for i := range t.findings {
		if f := &t.findings[i]; f.Cause == wire.Race {
			f.raceLog = readRaceLog(dir)
		} else {
			blameMemory(&f.Finding, exit.PeakMemory)
		}
	}
	return t, nil
}

// blameMemory renames a stop for too much CPU in a child that had grown huge. Fresh pages
// cost CPU, so on a slow machine an endless allocation reaches that limit before the one on memory.
func blameMemory(f *wire.Finding, peak int64) {
	if start, ok := strings.CutSuffix(f.Message, "computes without end"); ok && peak > proc.GradingMemory/2 {
		f.Cause, f.Message = wire.Runaway, start+"allocates without end"
	}
}

func readRaceLog(dir string) (log string) {
	entries, _ := os.ReadDir(dir) // at worst a race is reported without its lines
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), wire.RaceFile+".") {
			log += readFile(dir, entry.Name())
		}
	}
	return log
}

// readFile reads a file that the child controls, so it follows no link out and
// is bounded. A file that the child never wrote is empty.
func readFile(dir, name string) string {
	if info, err := os.Lstat(filepath.Join(dir, name)); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.OpenInRoot(dir, name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxRead))
	return string(data)
}

// graderFault recognises a death that is not the submission's doing.
func graderFault(t transcript, exit proc.Exit, printed, dir string) error {
	reason := strings.TrimSpace(printed[:min(len(printed), 300)])
	switch {
	case exit.Exceeded == proc.WallLimit:
		return errors.New("the run was starved of processor time; try again on a quieter machine")
	case exit.Exceeded == proc.CPULimit:
		// The watchdog stops any one run that computes without end, so this is many slow ones.
		return fmt.Errorf("the solution is too slow to judge: its runs took more than %v of CPU", childCPU)
	case !t.started:
		return fmt.Errorf("the suite could not start (exit status %d): %s", exit.Code, reason)
	case exit.Code == wire.FaultCode && (strings.Contains(printed, wire.FaultPrefix) || !hasRoom(dir)):
		return fmt.Errorf("the suite could not go on; check that the disk has room: %s", reason)
	}
	return nil
}

func hasRoom(dir string) bool {
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return false
	}
	defer probe.Close()
	_, err = probe.Write(make([]byte, 64<<10))
	return err == nil
}

// describeCrash describes a death that the child's own hooks could not catch.
func describeCrash(exit proc.Exit, output string) wire.Finding {
	crash := dump.FindCrash(output)
	f := wire.Finding{
		Rule: wire.Terminates, Cause: wire.Panic, Goroutines: []wire.Goroutine{{At: crash.At, Point: wire.NoPoint}},
		Output: crash.Printed[:min(len(crash.Printed), wire.OutputShown)],
	}
	switch reason := crash.Reason[:min(len(crash.Reason), 200)]; {
	case exit.Exceeded == proc.MemoryLimit || strings.Contains(reason, "out of memory") ||
		strings.Contains(output, "ThreadSanitizer failed to allocate"):
		f.Cause, f.Message = wire.Runaway, "the solution allocates without end"
	case len(output) >= maxRead:
		f.Cause, f.Message = wire.Runaway, "the solution prints without end"
	case strings.Contains(reason, "bubble"):
		f.Rule, f.Cause = wire.Isolated, wire.Leftover
		f.Message = "the solution uses a channel, timer or WaitGroup left over from an earlier, separate use"
	case strings.Contains(reason, "stack overflow"):
		f.Message, f.Hint = "the solution overflows its stack", "A function calls itself, and nothing stops it."
	case reason != "":
		f.Message = "the solution ends the process with " + reason
	default:
		f.Message = "the solution ends the process, with exit status " + strconv.Itoa(exit.Code)
	}
	return f
}
