package grader_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// accidentalPool puts inside in Run, on line 5, and outside after it, on line 8.
func accidentalPool(inside, outside string) grader.Submission {
	source := `package pool
import ("context"; "fmt"; "io"; "log"; "os"; "runtime"; "strings"; "sync"; "time")
type Task[T any] func(context.Context) (T, error)
func Run[T any](ctx context.Context, tasks []Task[T], limit int) ([]T, error) {
	` + inside + `
	return nil, nil
}
` + outside + `
var _, _, _, _, _, _, _, _ = fmt.Print, io.EOF, log.Print, os.Exit, runtime.GC, strings.Cut, sync.NewCond, time.Now
`
	return grader.Submission{Kata: "pool", Path: "mine.go", Source: []byte(source)}
}

var accidents = []struct {
	name, inside, outside string
	rule, says            string
	line                  int
}{
	{name: "endless loop", inside: "for {}", says: "without ever blocking", line: 5},
	{name: "endless goto", inside: "again: if limit != 77 { goto again }", says: "without ever blocking", line: 5},
	{name: "endless loop in a library", inside: "io.Copy(io.Discard, rand{})", outside: "type rand struct{ io.Reader }; func (rand) WriteTo(io.Writer) (int64, error) { s := strings.Repeat(\"ab\", 1<<22); for { strings.Count(s, \"ba\") } }", says: "computes without end", line: 8},
	{name: "endless loop in init", outside: "func init() { for {} }", says: "while its package initialises", line: 8},
	{name: "spin on a zero timer", inside: "for { <-time.After(0) }", says: "timer of zero", line: 5},
	{name: "deadlock", inside: "<-make(chan int)", says: "deadlock", line: 5},
	{name: "deadlock on a lock", inside: "var mu sync.Mutex; mu.Lock(); mu.Lock()", says: "deadlock", line: 5},
	{name: "deadlock in init", outside: "func init() { select {} }", says: "while its package initialises", line: 8},
	{name: "endless sleeping", inside: "for { time.Sleep(time.Hour) }", says: "never returned", line: 5},
	{name: "exit", inside: "os.Exit(0)", says: "exit status 0", line: 5},
	{name: "exit with the grader's own status", inside: "os.Exit(97)", says: "exit status 97", line: 5},
	{name: "exit in init", outside: "func init() { os.Exit(0) }", says: "while its package initialises", line: 8},
	{name: "log.Fatal", inside: `log.Fatal("no")`, says: "exit status 1", line: 5},
	{name: "Goexit", inside: "runtime.Goexit()", says: "runtime.Goexit", line: 5},
	{name: "panic", inside: "_ = tasks[len(tasks)]", says: "index out of range", line: 5},
	{name: "panic on another goroutine", inside: `go func() { panic("boom") }(); time.Sleep(1)`, says: "boom", line: 5},
	{name: "unlock of an unlocked mutex", inside: "var mu sync.Mutex; mu.Unlock()", says: "unlocked mutex", line: 5},
	{name: "stack overflow", inside: "deeper(0)", outside: "func deeper(n int) int { return deeper(n+1) + 1 }", says: "overflows its stack", line: 8},
	{name: "endless output", inside: `for { fmt.Println(strings.Repeat("x", 1000)) }`, says: "prints without end", line: 5},
	{name: "endless allocation", inside: "var all [][]byte; for { all = append(all, make([]byte, 1<<20)) }", says: "allocates without end", line: 5},
	{name: "endless goroutines", inside: "for { go func() { select {} }() }", says: "goroutines without end", line: 5},
	{name: "reading standard input", inside: "io.ReadAll(os.Stdin)", says: "virtual time cannot run", line: 5},
	{name: "fake PASS", inside: `fmt.Println("PASS\nok\n{\"End\":1}"); os.Exit(0)`, says: "exit status 0", line: 5},
	{name: "goroutine left by init", outside: "func init() { go func() { select {} }() }", rule: "no-leaks", says: "initialised", line: 8},
}

func TestAccidentsFailClearlyAndLeaveNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("grades every accident")
	}
	t.Parallel()
	for i, accident := range accidents {
		t.Run(accident.name, func(t *testing.T) {
			if i%4 != 0 {
				leaveToTestAll(t, "one accident in 4 is graded")
			}
			t.Parallel()
			temp := os.Getenv(ownTempEnv)
			if temp == "" {
				rerunWithOwnTemp(t)
				return
			}
			result := grader.Grade(t.Context(), accidentalPool(accident.inside, accident.outside), grader.Options{})
			text := render(t, result)
			t.Log("\n" + text)
			require.Equal(t, report.Fail, result.Verdict)

			rule := accident.rule
			if rule == "" {
				rule = "terminates"
			}
			check := checkOf(t, result, rule)
			require.Equal(t, report.Broken, check.Status)
			assert.Contains(t, check.Message, accident.says)
			require.NotEmpty(t, check.Explanation.Sites)
			assert.Equal(t, "mine.go", check.Explanation.Sites[0].File)
			assert.Equal(t, accident.line, check.Explanation.Sites[0].Line)
			assert.NotContains(t, text, "did not come back")
			assert.NotContains(t, text, temp)
			assert.NotContains(t, text, "[running")

			left, err := os.ReadDir(temp)
			require.NoError(t, err)
			assert.Empty(t, left)
			assert.Empty(t, programsRunningFrom(temp))
		})
	}
}

// ownTempEnv names the temporary folder of a process that runs one test alone.
const ownTempEnv = "INFLIGHT_TEST_TEMP"

// rerunWithOwnTemp runs this test in a new process, as a process has only one temporary folder.
func rerunWithOwnTemp(t *testing.T) {
	t.Helper()
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	test, temp := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", pattern), t.TempDir()
	test.Env = append(os.Environ(), ownTempEnv+"="+temp, "TMPDIR="+temp, "TMP="+temp)
	output, err := test.CombinedOutput()
	t.Logf("\n%s", output)
	require.NoError(t, err)
	require.True(t, bytes.Contains(output, []byte("--- PASS: "+t.Name())), "the test did not run")
}

// programsRunningFrom finds none where there is no /proc.
func programsRunningFrom(dir string) []string {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	var programs []string
	for _, link := range links {
		if program, err := os.Readlink(link); err == nil && strings.HasPrefix(program, dir) {
			programs = append(programs, program)
		}
	}
	return programs
}

// BenchmarkAccidents shows how long each takes to end in a verdict.
func BenchmarkAccidents(b *testing.B) {
	for _, accident := range accidents {
		b.Run(accident.name, func(b *testing.B) {
			for b.Loop() {
				result := grader.Grade(b.Context(), accidentalPool(accident.inside, accident.outside), grader.Options{})
				require.Equal(b, report.Fail, result.Verdict)
			}
		})
	}
}
