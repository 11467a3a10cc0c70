package round

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/practice/history"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/teaching"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	limit       = time.Minute
	gradingTime = 2 * time.Second
)

// fixture is a workspace and a round in virtual time. Its grader takes the first
// word of the code for the verdict, and the other words for the rules broken.
type fixture struct {
	*testing.T
	workspace workspace.Workspace
	kata      grader.Kata
	terms     history.Terms
	hunt      *teaching.Hunt
	commands  chan Command
	ended     chan Summary
	quit      context.CancelFunc

	mu      sync.Mutex
	status  Status
	graded  []string
	options grader.Options // of the latest grading
	broken  bool           // the grader itself is failing
}

func inBubble(t *testing.T, test func(f *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		kata, err := grader.Lookup("pool")
		require.NoError(t, err)
		f := &fixture{T: t, workspace: workspace.Workspace{Root: t.TempDir()}, kata: kata}
		require.NoError(t, os.CopyFS(f.workspace.KataDir(f.kata), kata.Stub))
		test(f)
	})
}

// play opens a round, and starts its clock.
func (f *fixture) play(attended bool) {
	if f.open(attended); f.wait(0).Waiting {
		f.commands <- Begin
		synctest.Wait()
	}
}

// open resumes the unfinished round, or starts one.
func (f *fixture) open(attended bool) {
	lock, err := Acquire(f.workspace, f.kata)
	require.NoError(f, err)
	var r *Round
	if old, unfinished := progress.Of(lock.key(), f.records()).Unfinished(); unfinished {
		r = lock.Resume(old)
	} else {
		r, err = lock.Start(limit, f.terms)
		require.NoError(f, err)
	}
	if f.hunt != nil {
		r.SetHunt(*f.hunt)
	}
	r.Attended, r.Hints, r.Grade = attended, 3, f.grade
	ctx, quit := context.WithCancel(f.Context())
	commands, ended := make(chan Command), make(chan Summary, 1)
	f.commands, f.ended, f.quit = commands, ended, quit
	var running sync.WaitGroup
	running.Go(func() {
		summary := r.Run(ctx, commands, func(status Status) { f.locked(func() { f.status = status }) })
		lock.Close()
		ended <- summary
	})
	f.Cleanup(running.Wait)
	synctest.Wait()
}

func (f *fixture) locked(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	do()
}

func (f *fixture) grade(ctx context.Context, sub grader.Submission, opts grader.Options) report.Result {
	select {
	case <-ctx.Done():
		return report.Result{Verdict: report.Error}
	case <-time.After(gradingTime):
	}
	// A folder is read late, to show up any that is not a frozen copy.
	code := string(sub.Source)
	if sub.Source == nil {
		names, _ := filepath.Glob(filepath.Join(sub.Path, "*.go"))
		for _, name := range names {
			data, _ := os.ReadFile(name)
			code += string(data)
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	words := strings.Fields(code)
	switch {
	case f.broken:
		return report.Result{Verdict: report.Error}
	case len(words) == 0:
		return report.Result{Verdict: report.Invalid, Message: "no code in " + sub.Path}
	case strings.Contains(code, "not implemented"):
		return report.Result{Verdict: report.Fail, Untouched: true,
			Checks: []report.Check{{Rule: "terminates", Required: true, Status: report.Broken}}}
	}
	f.graded, f.options = append(f.graded, code), opts
	result := report.Result{Verdict: report.Verdict(words[0]), Strict: opts.Strict}
	for _, rule := range words[1:] {
		result.Checks = append(result.Checks, report.Check{
			Rule: rule, Required: rule != "panic", Status: report.Broken, Replay: rule + "-token",
		})
	}
	return result
}

func (f *fixture) path(name string) string { return filepath.Join(f.workspace.KataDir(f.kata), name) }

func (f *fixture) save(code string) {
	require.NoError(f, os.WriteFile(f.path("pool.go"), []byte(code), 0o666))
}

// wait lets time pass, and returns the status then.
func (f *fixture) wait(d time.Duration) (status Status) {
	time.Sleep(d)
	synctest.Wait()
	f.locked(func() { status = f.status })
	return status
}

func (f *fixture) history() history.File { return history.In(f.workspace.StateDir()) }

func (f *fixture) records() []history.Record {
	records, damage, err := f.history().Read()
	require.NoError(f, err)
	require.Empty(f, damage)
	return records
}

func (f *fixture) kinds() (kinds []history.Kind) {
	for _, record := range f.records() {
		kinds = append(kinds, record.Kind)
	}
	return kinds
}

// summary waits for the round to end by itself.
func (f *fixture) summary() Summary {
	select {
	case summary := <-f.ended:
		return summary
	case <-time.After(2 * limit):
		f.Fatal("the round did not end")
		return Summary{}
	}
}
