package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
)

// editedReference saves the pool's reference with something put in after its first import.
func editedReference(t *testing.T, imports string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pool.go")
	copyReference(t, path)
	code, err := os.ReadFile(path)
	require.NoError(t, err)
	code = bytes.Replace(code, []byte(`"context"`), []byte(`"context"; `+imports), 1)
	require.NoError(t, os.WriteFile(path, code, 0o666))
	return path
}

func TestAKilledGradingIsSweptUpWhateverTheTemporaryFolderIsCalled(t *testing.T) {
	if testing.Short() {
		t.Skip("grades a real solution")
	}
	t.Parallel()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	temp := filepath.Join(parent, "my temp [1]")
	require.NoError(t, os.Mkdir(temp, 0o700))
	grade := func() *exec.Cmd {
		cmd := kataIn(t, repoRoot(t), "grade", "pool", "solutions/pool/testdata/wrong/unguarded_first_error.go",
			"--format", "json", "--trust")
		cmd.Env = append(cmd.Env, "TMPDIR="+temp)
		return cmd
	}

	killed := grade()
	require.NoError(t, killed.Start())
	require.Eventually(t, func() bool { return slices.Contains(programsIn(temp), "link") },
		5*time.Minute, 5*time.Millisecond)
	require.NoError(t, killed.Process.Kill())
	_ = killed.Wait() // it was killed
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	require.NotEmpty(t, left)

	out, _ := grade().Output() // it fails
	checks := decodeResults(t, out)[0].Checks
	race := checks[slices.IndexFunc(checks, func(c report.Check) bool { return c.Rule == "no-races" })]
	if race.Status != report.Skipped { // as it is with no C compiler
		require.NotNil(t, race.Explanation)
		assert.NotEmpty(t, race.Explanation.Sites)
	}
	left, err = os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAfterWarmingGradingNeedsNoNetworkModulesOrBuilds(t *testing.T) {
	skipUnlessAll(t, "builds the whole standard library")
	dir, cache := t.TempDir(), "INFLIGHT_CACHE="+t.TempDir()
	run := func(env []string, args ...string) string {
		cmd := kataIn(t, dir, args...)
		cmd.Env = append(append(cmd.Env, cache), env...)
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	run(nil, "new", "gate")
	assert.Contains(t, run(nil, "doctor", "--warm", "pool", "./gate"), "ready offline: pool, ./gate")

	// One package from each end of the list, and those with C in them.
	imports := `_ "archive/tar"; _ "weak"; _ "net/http"; _ "os/user"; ` +
		`_ "golang.org/x/sync/singleflight"; _ "golang.org/x/sync/semaphore"; _ "golang.org/x/time/rate"`
	modules := t.TempDir()
	offline := []string{"GOPROXY=off", "GOMODCACHE=" + modules}
	before := filesBelow(t, strings.TrimPrefix(cache, "INFLIGHT_CACHE="))
	assert.NotContains(t, run(offline, "grade", "pool", editedReference(t, imports), "--trust"), "Building")
	assert.NotContains(t, run(offline, "grade", "./gate", "gate/gate.go", "--trust"), "Building")
	assert.Equal(t, before, filesBelow(t, strings.TrimPrefix(cache, "INFLIGHT_CACHE=")), "it may be read-only")

	retry := filepath.Join(repoRoot(t), "solutions", "retry", "retry.go")
	assert.Contains(t, run(offline, "grade", "retry", retry, "--trust"), "Building", "it was not named")
	assert.Empty(t, filesBelow(t, modules))
}

func filesBelow(t *testing.T, dir string) (paths []string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// treeMegabytes is the resident memory of a process and all below it.
func treeMegabytes(pid int) (total int) {
	var size, pages int
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid)) // it may have just ended
	_, _ = fmt.Sscan(string(statm), &size, &pages)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			total += treeMegabytes(pid)
		}
	}
	return total + pages*os.Getpagesize()>>20
}

// BenchmarkPeakMemory reports the most that a grading's processes hold at once, which must stay under 768 MB.
func BenchmarkPeakMemory(b *testing.B) {
	const runaway = `package pool
import "context"
type Task[T any] func(context.Context) (T, error)
func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) { %s; return nil, nil }`
	binary, dir := buildKata(b), b.TempDir()
	for _, c := range []struct{ name, kata, code string }{
		{"append", "pool", "var all []int; for i := 0; i >= 0; i++ { all = append(all, i) }"},
		{"one-allocation", "pool", "all := make([]int, 1<<29); for i := range all { all[i] = i }"},
		{"goroutines", "pool", "for len(tasks) >= 0 { go func() { select {} }() }"},
		{name: "cache", kata: "cache"},
		{name: "batcher", kata: "batcher"},
	} {
		b.Run(c.name, func(b *testing.B) {
			path, want := filepath.Join("..", "..", "solutions", c.kata, c.kata+".go"), report.Pass
			if c.code != "" {
				path, want = filepath.Join(dir, c.name+".go"), report.Fail
				require.NoError(b, os.WriteFile(path, fmt.Appendf(nil, runaway, c.code), 0o666))
			}
			peak := 0
			for b.Loop() {
				var out bytes.Buffer
				cmd := exec.CommandContext(b.Context(), binary, "grade", c.kata, path, "--format", "json", "--trust")
				cmd.Stdout = &out
				require.NoError(b, cmd.Start())
				ended := make(chan error, 1)
				go func() { ended <- cmd.Wait() }()
				for ; len(ended) == 0; time.Sleep(5 * time.Millisecond) {
					peak = max(peak, treeMegabytes(cmd.Process.Pid))
				}
				require.Equal(b, want, decodeResults(b, out.Bytes())[0].Verdict)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(peak), "MB")
			b.ReportMetric(float64(peak)/768, "of-768-MB")
		})
	}
}
