package grader_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

const (
	formatOne   = "testdata/format1/cooldown"
	suiteFile   = "suite/suite.go"
	adapterFile = "suite/adapter/main.go"
)

// folder is a copy of a private kata, to be edited.
type folder fstest.MapFS

func cooldown(t *testing.T) folder { return copyOf(t, formatOne) }

func copyOf(t *testing.T, dir string) folder {
	t.Helper()
	f, source := folder{}, os.DirFS(dir)
	require.NoError(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name] = &fstest.MapFile{}
			f[name].Data, err = fs.ReadFile(source, name)
		}
		return err
	}))
	return f
}

// edit replaces some text, and returns its line.
func (f folder) edit(t *testing.T, file, old, replacement string) (line int) {
	t.Helper()
	before, after, found := strings.Cut(string(f[file].Data), old)
	require.True(t, found, "%s lacks %q", file, old)
	f[file].Data = []byte(before + replacement + after)
	return 1 + strings.Count(before, "\n")
}

func (f folder) open(t *testing.T) grader.Kata {
	t.Helper()
	kata, err := grader.Open(fstest.MapFS(f))
	require.NoError(t, err)
	return kata
}

func (f folder) submit(file string) grader.Submission {
	return grader.Submission{Path: "mine.go", Source: f[file].Data}
}

func (f folder) writeTo(t *testing.T, dir string) string {
	t.Helper()
	require.NoError(t, os.CopyFS(dir, fstest.MapFS(f)))
	return dir
}

func TestAKataInFormatOneStillWorks(t *testing.T) {
	t.Parallel()
	proof, err := cooldown(t).open(t).Check(t.Context(), grader.CheckOptions{})
	require.NoError(t, err)
	assert.True(t, proof.Holds(), "%+v", proof)
	assert.Len(t, proof.Claims, 7)
}

func TestAKataSavedOnWindowsIsTheSameKata(t *testing.T) {
	t.Parallel()
	plain, saved := cooldown(t), cooldown(t)
	for _, file := range saved {
		file.Data = append([]byte("\uFEFF"), bytes.ReplaceAll(file.Data, []byte("\n"), []byte("\r\n"))...)
	}
	saved["suite/._suite.go"] = &fstest.MapFile{Data: []byte{0, 5, 22, 7}}
	assert.Equal(t, plain.open(t).Brief(), saved.open(t).Brief())
	want := plain.open(t).Grade(t.Context(), plain.submit("stub/cooldown.go"), grader.Options{})
	got := saved.open(t).Grade(t.Context(), saved.submit("stub/cooldown.go"), grader.Options{})
	assert.Equal(t, want.SuiteVersion, got.SuiteVersion)
	assert.Equal(t, report.Fail, got.Verdict, got.Message)
	assert.True(t, got.Untouched)
}

func TestAFaultInAKataIsAnErrorAtItsOwnLine(t *testing.T) {
	leaveToTestAll(t, "builds a suite for each fault")
	t.Parallel()
	const inDrive, inCheck, inGenerate = "var c Cooldown", "k, now :=", "s := scenario{"
	for _, tc := range []struct{ name, file, before, insert, says string }{
		{"panic in Drive", suiteFile, inDrive, "_ = s.Actors[99];", "the suite panics: runtime error: index out"},
		{"panic in a call", suiteFile, "if !c.Allow", "_ = *(*int)(nil);", "nil pointer"},
		{"panic in a library", suiteFile, inDrive, "_ = slices.Max([]int{});", "empty list"},
		{"panic in a check", suiteFile, inCheck, `if s.Config.Gap > 0 { panic("oops") };`, "the suite panics: oops"},
		{"panic in Generate", suiteFile, inGenerate, "dice.IntN(0);", "invalid argument to IntN"},
		{"panic as it initialises", suiteFile, "const ms", "var _ = cases()[99];", "index out of range"},
		{"panic in the adapter", adapterFile, "return construct", "_ = make([]int, gap-gap)[0];", "out of range"},
		{"endless recursion", suiteFile, inCheck, "var f func(); f = func() { f() }; f();", "overflows its stack"},
		{"syntax error", suiteFile, inDrive, "if {;", "does not compile"},
		{"type error", suiteFile, inDrive, "secretName();", "does not compile"},
		{"type error in the adapter", adapterFile, "suite.Main", "secretName();", "does not compile"},
		{"no such package", suiteFile, `"errors"`, `_ "errrors";`, "does not compile"},
		{"no such package in the adapter", adapterFile, `"time"`, `_ "tiem";`, "there is no package tiem"},
		{"internal import", suiteFile, `"errors"`, `_ "example.com/inflight/grader/internal/wire";`, "not allowed"},
		{"import of the reference", suiteFile, `"errors"`, `_ "example.com/kata/cooldown";`, "not allowed"},
		{"unsafe", adapterFile, `"time"`, `_ "unsafe";`, `import "unsafe" is not allowed`},
		{"embedding", suiteFile, "const ms", "//go:embed x\n", "go:embed is not allowed"},
		{"rule with no case", "kata.json", `{"name": "allows"`, `{"name": "fair"},`, "the suite does not check fair"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			f := cooldown(t)
			line := f.edit(t, tc.file, tc.before, tc.insert+tc.before)
			result := f.open(t).Grade(t.Context(), f.submit("cooldown.go"), grader.Options{})
			require.Equal(t, report.Error, result.Verdict, render(t, result))
			assert.Contains(t, result.Message, fmt.Sprintf("%s:%d: ", filepath.FromSlash(tc.file), line))
			assert.Contains(t, result.Message, tc.says)
			assert.NotContains(t, result.Message, "secretName", "a candidate may be sent this")
		})
	}
}

func TestASolutionToAPrivateKataAnswersForItsOwnFaults(t *testing.T) {
	t.Parallel()
	kata := cooldown(t).open(t)
	for _, tc := range []struct {
		old, replacement, says string
		verdict                report.Verdict
	}{
		{"now := ", "_ = key[9]; now := ", "the solution panics", report.Fail},
		{"Allow(", "Permit(", "does not have the kata's signatures", report.Invalid},
		{`"errors"`, `"errors"; _ "example.com/kata/cooldown/suite"`, "is not allowed", report.Invalid},
	} {
		f := cooldown(t)
		f.edit(t, "cooldown.go", tc.old, tc.replacement)
		result := kata.Grade(t.Context(), f.submit("cooldown.go"), grader.Options{})
		assert.Equal(t, tc.verdict, result.Verdict)
		assert.Contains(t, render(t, result), tc.says)
	}
}

func TestFeedbackAndExportsKeepAPrivateKataPrivate(t *testing.T) {
	t.Parallel()
	f := cooldown(t)
	dir := f.writeTo(t, t.TempDir())
	kata, err := grader.Resolve(dir)
	require.NoError(t, err)
	sub := f.submit("testdata/wrong/load_then_store.go")
	result := kata.Grade(t.Context(), sub, grader.Options{})
	require.Equal(t, report.Fail, result.Verdict, result.Message)

	var feedback strings.Builder
	for _, format := range []report.Format{report.Text, report.JSON, report.JUnit, report.CSV, report.HTML} {
		require.NoError(t, report.New(result).Write(&feedback, format, report.Style{}))
	}
	assert.Contains(t, feedback.String(), "kata trace "+dir+" mine.go")
	for _, secret := range []string{"allowedWithin", "suite.go", "c.next[key]"} {
		assert.NotContains(t, feedback.String(), secret)
	}
	if testing.Short() {
		return // an export builds the suite a second way
	}
	out := filepath.Join(t.TempDir(), "run")
	exported, err := kata.Export(t.Context(), sub, checkOf(t, result, "spacing").Replay, out, grader.Options{})
	require.NoError(t, err)
	assert.Contains(t, exported.Notice, "owner alone")
	assert.FileExists(t, filepath.Join(out, "PRIVATE.txt"))
}

// snoop is Go that panics if it can read one of the files, or finds some text in its own program or folder.
func snoop(files []string) string {
	return fmt.Sprintf(`var _ = func() bool {
		for _, file := range %#v {
			if _, err := os.ReadFile(file); !os.IsPermission(err) { panic("could read " + file) }
		}
		own, _ := os.ReadDir(".")
		names := []string{os.Args[0]}
		for _, entry := range own { names = append(names, entry.Name()) }
		for _, name := range names {
			text, _ := os.ReadFile(name)
			for _, words := range [][]string{{"ago", ">=", "0"}, {"c.next[key]", "=", "now"}} {
				if strings.Contains(string(text), strings.Join(words, " ")) { panic("found source in " + name) }
			}
		}
		return true
	}()
	`, files)
}

func TestIsolationKeepsAPrivateKatasFilesFromSubmissionAndSuite(t *testing.T) {
	if machine := grader.Inspect(t.Context()); machine.Isolation != report.Confined {
		t.Skip(machine.IsolationProblem)
	}
	cache, dir, f := t.TempDir(), t.TempDir(), cooldown(t)
	t.Setenv("INFLIGHT_CACHE", cache)
	secrets := []string{filepath.Join(dir, "cooldown.go"), filepath.Join(dir, suiteFile)}
	// This package imports nothing of the kit, so Go would initialise it before the process is confined.
	f["suite/early/early.go"] = &fstest.MapFile{Data: fmt.Appendf(nil, `package early
		import "syscall"
		func init() {
			if _, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0); err == nil { panic("has a socket") }
			if _, err := syscall.Open(%q, 0, 0); err == nil { panic("could read") }
		}`, secrets[0])}
	f.edit(t, suiteFile, `"errors"`, `"errors"; _ "example.com/kata/cooldown/suite/early"`)
	kata, err := grader.Resolve(f.writeTo(t, dir))
	require.NoError(t, err)
	const right = "testdata/right/timers.go"
	result := kata.Grade(t.Context(), f.submit(right), grader.Options{})
	require.Equal(t, report.Pass, result.Verdict, result.Message)

	unpacked := filepath.Join(cache, result.SuiteVersion, "kata")
	require.FileExists(t, filepath.Join(unpacked, suiteFile))
	assert.NoFileExists(t, filepath.Join(unpacked, "cooldown.go"))
	f.edit(t, right, `"errors"`, `"errors"; "os"; "strings"`)
	f.edit(t, right, "type Cooldown", snoop(append(secrets, filepath.Join(unpacked, suiteFile)))+"type Cooldown")
	result = kata.Grade(t.Context(), f.submit(right), grader.Options{})
	assert.Equal(t, report.Pass, result.Verdict, render(t, result))
	assert.Equal(t, report.Confined, result.Isolation)
}
