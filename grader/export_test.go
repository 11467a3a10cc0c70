package grader_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

func brokenCheck(t *testing.T, sub grader.Submission, rule string) report.Check {
	t.Helper()
	check := checkOf(t, grader.Grade(t.Context(), sub, grader.Options{}), rule)
	require.Equal(t, report.Broken, check.Status)
	return check
}

// runExported runs a command in an empty folder, with no environment but env.
func runExported(t *testing.T, argv []string, input string, env ...string) (output string, exitCode int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin = t.TempDir(), append([]string{}, env...), strings.NewReader(input)
	text, err := cmd.CombinedOutput()
	require.NotNil(t, cmd.ProcessState, "%v", err)
	return string(text), cmd.ProcessState.ExitCode()
}

func TestAnExportFailsAlikeEveryTimeAndStopsInDelve(t *testing.T) {
	leaveToTestAll(t, "builds the suite for a debugger")
	t.Parallel()
	const hello = `fmt.Println("hello"); `
	for name, c := range map[string]struct {
		sub         grader.Submission
		rule, local string
	}{
		"interleaving": {
			editedPool(t, "testdata/wrong/load_then_add.go", "next.Add(1)", hello+"next.Add(1)"), "once", "tasks",
		},
		"race": {
			accidentalPool(hello+"n := 0; go func() { n++ }(); n++; time.Sleep(1)", ""), "no-races", "limit",
		},
		"deadlock": {accidentalPool(hello+"<-make(chan int)", ""), "terminates", "limit"},
		"panic":    {accidentalPool(hello+"_ = tasks[len(tasks)]", ""), "terminates", "limit"},
	} {
		t.Run(name, func(t *testing.T) {
			check, dir := brokenCheck(t, c.sub, c.rule), filepath.Join(t.TempDir(), "an export")
			exported, err := grader.Export(t.Context(), c.sub, check.Replay, dir, grader.Options{})
			require.NoError(t, err)

			first, code := runExported(t, exported.Run, "")
			assert.Equal(t, 1, code)
			assert.Contains(t, first, "hello\n")
			assert.Contains(t, first, "✗ "+c.rule+": "+check.Message+"\n")
			for range 10 {
				again, _ := runExported(t, exported.Run, "")
				require.Equal(t, first, again)
			}

			t.Run("in Delve", func(t *testing.T) {
				if _, err := exec.LookPath(exported.Debug[0]); err != nil {
					t.Skip("dlv is not on PATH")
				}
				debug := append(exported.Debug, "--allow-non-terminal-interactive")
				commands := "print " + c.local + "\nclearall\ncontinue\nexit\n"
				session, _ := runExported(t, debug, commands, "HOME="+t.TempDir(), "TERM=dumb")
				t.Log("\n" + session)
				site := check.Explanation.Sites[0]
				assert.Contains(t, session, fmt.Sprintf("%s:%d", filepath.Join(dir, "source", "mine.go"), site.Line))
				assert.Regexp(t, `(?m)^=> *\d+:`, session, "it lists the line at which it stopped")
				assert.NotContains(t, session, "_pause")
				assert.NotContains(t, session, "Command failed")
				assert.NotContains(t, session, "optimized")
				assert.Contains(t, session, check.Message)
			})
		})
	}
}

func TestAnExportOfMendedCodeExitsWithZero(t *testing.T) {
	leaveToTestAll(t, "builds the suite for a debugger")
	t.Parallel()
	token := brokenCheck(t, accidentalPool("<-make(chan int)", ""), "terminates").Replay
	exported, err := grader.Export(t.Context(), editedPool(t, "pool.go"), token, t.TempDir(), grader.Options{})
	require.NoError(t, err)
	output, code := runExported(t, exported.Run, "")
	assert.Zero(t, code)
	assert.Contains(t, output, "does not break terminates")
}

func TestARefusedExportWritesNothing(t *testing.T) {
	t.Parallel()
	dir, sub := t.TempDir(), editedPool(t, "pool.go")
	_, err := grader.Export(t.Context(), sub, "nonsense", filepath.Join(dir, "new"), grader.Options{})
	assert.ErrorIs(t, err, grader.ErrBadToken)
	assert.NoDirExists(t, filepath.Join(dir, "new"))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "pool.go"), sub.Source, 0o600))
	_, err = grader.Export(t.Context(), sub, "nonsense", dir, grader.Options{})
	assert.ErrorContains(t, err, "neither empty nor an earlier export")
}
