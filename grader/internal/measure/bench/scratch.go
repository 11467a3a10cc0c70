package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/measure"
	"example.com/inflight/grader/report"
)

var goLine = regexp.MustCompile(`(?m)^go .*\n`)

// scratch is a folder with the kata command, a solution to edit and a module with a one-line test.
type scratch struct{ dir string }

func (d scratch) path(name ...string) string { return filepath.Join(d.dir, filepath.Join(name...)) }

func newScratch(ctx context.Context, root, dir string) (scratch, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return scratch{}, err
	}
	d := scratch{dir}
	if _, _, err := clock(ctx, root, nil, "go", "build", "-o", d.path("kata.exe"), "./cmd/kata"); err != nil {
		return d, err
	}
	if err := os.Mkdir(d.path("floor"), 0o755); err != nil {
		return d, err
	}
	// The same go line makes the go command pick the same toolchain.
	mod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return d, err
	}
	return d, os.WriteFile(d.path("floor", "go.mod"), append([]byte("module floor\n"), goLine.Find(mod)...), 0o644)
}

// fresh is a number that no earlier edit has used, in this run or another, so no cache holds the result.
func fresh() int64 { return time.Now().UnixNano() }

// goTest edits the one-line test, and times go test on it.
func (d scratch) goTest(ctx context.Context, flags ...string) (sample, error) {
	test := fmt.Appendf(nil,
		"package floor\n\nimport \"testing\"\n\nfunc TestFloor(t *testing.T) { t.Log(\"%d\") }\n", fresh())
	if err := os.WriteFile(d.path("floor", "floor_test.go"), test, 0o644); err != nil {
		return sample{}, err
	}
	s, _, err := clock(ctx, d.path("floor"), nil, "go", append([]string{"test", "-race"}, flags...)...)
	return s, err
}

// grade edits a copy of the specimen, and times the kata command on it.
func (d scratch) grade(ctx context.Context, subject measure.Subject, env ...string) (sample, error) {
	text := slices.Clone(subject.Source)
	file := subject.Kata + ".go"
	edited := fmt.Appendf(text, "\nfunc lastEdit() int64 { return %d }\n", fresh())
	if err := os.WriteFile(d.path(file), edited, 0o644); err != nil {
		return sample{}, err
	}
	// A learner's own code is trusted too.
	args := []string{"grade", subject.Kata, file, "--format", "json", "--trust"}
	want := report.Pass
	if subject.Breaks != "" {
		if want = report.Fail; subject.Of.IsStretch(subject.Breaks) {
			args = append(args, "--strict")
		}
	}
	s, out, err := clock(ctx, d.dir, env, d.path("kata.exe"), args...)
	var graded report.Report
	if bad := json.Unmarshal(out, &graded); bad != nil || len(graded.Results) != 1 {
		return sample{}, fmt.Errorf("%s got no report: %w", subject, errors.Join(err, bad))
	}
	result := graded.Results[0]
	if result.Verdict != want {
		return sample{}, fmt.Errorf("%s should %s, but its verdict is %s, so its time would mean nothing. %s",
			subject, want, result.Verdict, result.Message)
	}
	s.runs = result.Runs
	return s, nil
}

func (d scratch) gradeCold(ctx context.Context, subject measure.Subject) (sample, error) {
	return d.grade(ctx, subject, "GOCACHE="+d.path("go-cache"), build.CacheEnv+"="+d.path("cache"))
}

// clock runs a command, and returns what it cost and what it printed, even if it failed.
func clock(ctx context.Context, dir string, env []string, name string, args ...string) (sample, []byte, error) {
	var out, complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &complaints
	cmd.Env = append(cmd.Environ(), env...)
	// An interrupt lets the command remove its own files.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 5*time.Second
	start := time.Now()
	err := cmd.Run()
	s := sample{wall: time.Since(start)}
	if ctx.Err() != nil {
		return s, nil, errors.New("interrupted")
	}
	if state := cmd.ProcessState; state != nil {
		s.cpu, s.memory = state.UserTime()+state.SystemTime(), peakMemory(state)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", cmd, err, &out, &complaints)
	}
	return s, out.Bytes(), err
}
