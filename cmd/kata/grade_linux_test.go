package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
)

// kataIn prepares a call of kata in dir.
func kataIn(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "kata", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), sharedEnv(t)...)
	return cmd
}

func copyReference(t *testing.T, to string) {
	t.Helper()
	code, err := os.ReadFile(filepath.Join(repoRoot(t), "solutions", "pool", "pool.go"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(to, code, 0o666))
}

func decodeResults(t testing.TB, data []byte) []report.Result {
	t.Helper()
	var whole report.Report
	require.NoError(t, json.Unmarshal(data, &whole), "%s", data)
	return whole.Results
}

// startAfter starts cmd from a thread that restrict has changed, so that cmd alone inherits the change.
func startAfter(restrict func() error, cmd *exec.Cmd) error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread is not used again
		err := restrict()
		if err == nil {
			err = cmd.Start()
		}
		started <- err
	}()
	return <-started
}

// programsIn names the running programs whose working folder is below dir.
func programsIn(dir string) (names []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*") // fails only for a bad pattern
	for _, process := range processes {
		if cwd, _ := os.Readlink(process + "/cwd"); strings.HasPrefix(cwd, dir) {
			program, _ := os.Readlink(process + "/exe")
			names = append(names, filepath.Base(program))
		}
	}
	return names
}

func TestGradeReportsWhatFinishedBeforeCtrlC(t *testing.T) {
	if testing.Short() {
		t.Skip("grades real solutions")
	}
	const submissions = 30
	inbox := t.TempDir()
	temp, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for i := range submissions {
		copyReference(t, filepath.Join(inbox, fmt.Sprintf("%02d.go", i)))
	}
	cmd := kataIn(t, inbox, "grade", "pool", "--each", ".", "--jobs", "1", "--format", "json", "--trust")
	cmd.Env = append(cmd.Env, "TMPDIR="+temp)
	var out bytes.Buffer
	cmd.Stdout = &out
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())

	progress := bufio.NewReader(stderr)
	for line := ""; !strings.HasPrefix(line, "[1/"); {
		line, err = progress.ReadString('\n')
		require.NoError(t, err)
	}
	require.Eventually(t, func() bool { return slices.Contains(programsIn(temp), "child.exe") },
		time.Minute, 10*time.Millisecond, "a later submission must be running")
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	said, err := io.ReadAll(progress)
	require.NoError(t, err)
	_ = cmd.Wait() // the code says all

	assert.Equal(t, int(exitInterrupted), cmd.ProcessState.ExitCode())
	results := decodeResults(t, out.Bytes())
	require.NotEmpty(t, results)
	for _, result := range results {
		assert.Equal(t, report.Pass, result.Verdict, "a grading that was cut short is left out")
	}
	assert.Contains(t, string(said), fmt.Sprintf("interrupted with %d of %d graded", len(results), submissions))
	assert.Empty(t, programsIn(temp))
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

// hideLandlock makes the kernel look, to this thread's children, like one that has none.
func hideLandlock() error {
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls: []seccomp.SyscallGroup{
			{Action: seccomp.ActionErrno | seccomp.Action(syscall.ENOSYS), Names: []string{"landlock_create_ruleset"}},
		},
	}})
}

func TestGradeAsksForTrustWithoutIsolation(t *testing.T) {
	if !seccomp.Supported() {
		t.Skip("Landlock cannot be hidden without seccomp")
	}
	space := t.TempDir()
	require.NoError(t, kataIn(t, space, "init", ".").Run())
	copyReference(t, filepath.Join(space, "katas", "pool", "pool.go"))
	copyReference(t, filepath.Join(space, "theirs.go"))
	require.NoError(t, os.Symlink("../theirs.go", filepath.Join(space, "katas", "link.go")))
	grade := func(args ...string) (code exitCode, stdout []byte, stderr string) {
		cmd := kataIn(t, space, append([]string{"grade", "pool", "--format", "json"}, args...)...)
		var out, said bytes.Buffer
		cmd.Stdout, cmd.Stderr = &out, &said
		require.NoError(t, startAfter(hideLandlock, cmd))
		_ = cmd.Wait() // the code says all
		return exitCode(cmd.ProcessState.ExitCode()), out.Bytes(), said.String()
	}

	for _, args := range [][]string{
		{"theirs.go"}, {"katas/pool", "theirs.go"}, {"katas/../theirs.go"}, {"katas/link.go"}, {"--each", "."},
	} {
		code, stdout, stderr := grade(args...)
		assert.Equal(t, exitUsage, code, args)
		assert.Empty(t, stdout, args)
		assert.Regexp(t, `(?s)no usable Landlock.*--trust`, stderr, args)
	}
	trace := kataIn(t, space, "trace", "pool", "theirs.go")
	require.NoError(t, startAfter(hideLandlock, trace))
	require.EqualError(t, trace.Wait(), exitUsage.Error())
	if testing.Short() {
		return
	}
	for _, args := range [][]string{nil, {"theirs.go", "--trust"}} {
		code, stdout, stderr := grade(args...)
		require.Equal(t, exitOK, code, stderr)
		assert.Equal(t, report.Unconfined, decodeResults(t, stdout)[0].Isolation)
	}
}

func TestGradeOnATerminal(t *testing.T) {
	inbox := t.TempDir()
	for _, name := range []string{"a.go", "b\x1b[2J.go"} {
		require.NoError(t, os.WriteFile(filepath.Join(inbox, name), nil, 0o666))
	}
	screen := func(env ...string) string {
		cmd := kataIn(t, inbox, "grade", "pool", "--each", ".", "--trust")
		cmd.Env = slices.Concat(cmd.Env, []string{"TERM=xterm", "NO_COLOR="}, env)
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
		require.NoError(t, err)
		defer terminal.Close()
		shown, _ := io.ReadAll(terminal) // ends in EIO when kata exits
		require.Error(t, cmd.Wait())
		return string(shown)
	}

	coloured := screen()
	assert.Regexp(t, "\x1b\\[[0-9;]+minvalid", coloured)
	assert.Contains(t, coloured, "█░░░░░░░░░░ 1/2 graded")
	assert.NotContains(t, coloured, "\x1b[2J")
	assert.Contains(t, coloured, `b\x1b[2J.go`)

	uncoloured := screen("NO_COLOR=1")
	assert.NotContains(t, uncoloured, "\x1b")
	assert.Contains(t, uncoloured, "1/2 graded")
	assert.NotRegexp(t, "\x1b|█", screen("TERM=dumb"))
}
