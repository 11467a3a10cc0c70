package katas_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

const (
	mainClause = "package main\n"

	// An output that depends on one coin toss survives this many runs once in a million.
	runsPerProgram = 20

	// Sleeping under a contended mutex freezes virtual time, so a run needs a real deadline.
	programDeadline = time.Minute
)

// A lessonProgram is a complete program in a lesson, with the output that the lesson claims for it.
type lessonProgram struct {
	file   string
	line   int // of the package clause
	source string
	output string
}

func (p lessonProgram) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

func TestLessonOutputs(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs every lesson's programs")
	}
	files, err := filepath.Glob(filepath.Join("*", "LESSON.md"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	files = append(files, "BASICS.md")

	var programs []lessonProgram
	for _, file := range files {
		markdown, err := os.ReadFile(file)
		require.NoError(t, err)
		found, err := extractLessonPrograms(file, markdown)
		assert.NoError(t, err)
		programs = append(programs, found...)
	}

	// These prove that the comparison can fail. They share the lessons' one build.
	faults := []struct{ name, body, wantErr string }{
		{"wrong output", `println(2)`, "output differs"},
		{"random output", `for n := range map[int]int{1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0} { println(n); break }`,
			"output differs"},
		{"leaked goroutine", `println(1); go func() { select {} }()`, "blocked goroutines remain"},
	}
	firstFault := len(programs)
	for _, fault := range faults {
		source := mainClause + "import \"fmt\"\nvar println = fmt.Println\nfunc main() { " + fault.body + " }\n"
		programs = append(programs, lessonProgram{file: "fault", line: 1, source: source, output: "1\n"})
	}

	binary := buildLessonPrograms(t, programs)
	for i, program := range programs[:firstFault] {
		t.Run(program.String(), func(t *testing.T) {
			assert.NoError(t, verifyLessonProgram(t, binary, i, program.output))
		})
	}
	for i, fault := range faults {
		t.Run("catches "+fault.name, func(t *testing.T) {
			index := firstFault + i
			assert.ErrorContains(t, verifyLessonProgram(t, binary, index, programs[index].output), fault.wantErr)
		})
	}
}

func TestExtractLessonPrograms(t *testing.T) {
	const (
		program  = "```go\npackage main\n```\n\n"
		fragment = "```go\nx++\n```\n\n"
		output   = "```output\n1\n```\n\n"
		answer   = "<details>\n<summary>Answer</summary>\n\n" + output + "</details>\n"
	)
	t.Run("pairs a program with the output in its answer", func(t *testing.T) {
		got, err := extractLessonPrograms("L.md", []byte(fragment+program+answer))
		require.NoError(t, err)
		assert.Equal(t, []lessonProgram{{file: "L.md", line: 6, source: mainClause, output: "1\n"}}, got)
	})
	for _, c := range []struct{ name, markdown, wantErr string }{
		{"no program", fragment, "L.md: no program"},
		{"output of a fragment", fragment + output, "L.md:6: output block has no program"},
		{"second output", program + output + output, "L.md:10: output block has no program"},
		{"program followed by a program", program + program + output, "L.md:2: program has no output block"},
		{"program at the end", program + output + program, "L.md:10: program has no output block"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := extractLessonPrograms("L.md", []byte(c.markdown))
			assert.ErrorContains(t, err, c.wantErr)
		})
	}
}

// extractLessonPrograms pairs each complete program with the next output block.
func extractLessonPrograms(file string, markdown []byte) ([]lessonProgram, error) {
	var (
		programs []lessonProgram
		pending  *lessonProgram
		problems []error
	)
	reportPending := func() {
		if pending != nil {
			problems = append(problems, fmt.Errorf("%v: program has no output block", pending))
		}
	}
	document := goldmark.DefaultParser().Parse(text.NewReader(markdown))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		block, ok := node.(*ast.FencedCodeBlock)
		if !ok || !entering || block.Info == nil {
			return ast.WalkContinue, nil
		}
		content := string(block.Lines().Value(markdown))
		line := strings.Count(string(markdown[:block.Info.Segment.Start]), "\n") + 2
		switch language := string(block.Language(markdown)); {
		case language == "go" && strings.HasPrefix(content, mainClause):
			reportPending()
			pending = &lessonProgram{file: file, line: line, source: content}
		case language == "output" && pending == nil:
			problems = append(problems, fmt.Errorf("%s:%d: output block has no program before it", file, line))
		case language == "output":
			pending.output = content
			programs = append(programs, *pending)
			pending = nil
		}
		return ast.WalkContinue, nil
	})
	reportPending()
	if len(programs) == 0 {
		problems = append(problems, fmt.Errorf("%s: no program with an output block", file))
	}
	return programs, errors.Join(append(problems, err)...)
}

// lessonDriver runs one program in virtual time. Its output goes to a file, apart from the test's own.
const lessonDriver = `package lessons

import (
	"flag"
	"os"
	"testing"
	"testing/synctest"
%s)

var (
	mains   = []func(){%s}
	program = flag.Int("program", 0, "index of the program to run")
	output  = flag.String("output", "", "file for its standard output")
)

func TestProgram(t *testing.T) {
	file, err := os.Create(*output)
	if err != nil {
		t.Fatal(err)
	}
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = file
	synctest.Test(t, func(*testing.T) { mains[*program]() })
}
`

// buildLessonPrograms makes each program a package of a temporary module, and links them into one test binary.
func buildLessonPrograms(t *testing.T, programs []lessonProgram) (binary string) {
	t.Helper()
	dir := t.TempDir()
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	goTool := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "go %s:\n%s", strings.Join(args, " "), out)
		return strings.TrimSpace(string(out))
	}

	// The project's own module files pin the libraries that a lesson may import.
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join("..", name))
		require.NoError(t, err)
		write(name, string(content))
	}
	var imports, mains strings.Builder
	for i, program := range programs {
		name := fmt.Sprintf("program%d", i)
		// The line directive makes compile errors and stack traces point into the lesson.
		body := strings.TrimPrefix(program.source, mainClause)
		write(name+"/main.go", fmt.Sprintf("//line %v\npackage %s\n%s\nfunc Main() { main() }\n", program, name, body))
		fmt.Fprintf(&imports, "\t%q\n", "example.com/inflight/"+name)
		fmt.Fprintf(&mains, "%s.Main, ", name)
	}
	write("lessons_test.go", fmt.Sprintf(lessonDriver, &imports, &mains))

	binary = filepath.Join(dir, "lessons.test")
	args := []string{"test", "-c", "-vet=off", "-ldflags=-w", "-o", binary}
	if goTool("env", "CGO_ENABLED") == "1" {
		// Besides finding races, this shuffles the run queue, which exposes outputs that depend on scheduling.
		args = append(args, "-race")
	}
	goTool(args...)
	return binary
}

// verifyLessonProgram gives each run its own process, so that package variables start fresh.
func verifyLessonProgram(t *testing.T, binary string, index int, want string) error {
	ctx, cancel := context.WithTimeout(t.Context(), programDeadline)
	defer cancel()
	output := filepath.Join(t.TempDir(), "stdout")
	for run := 1; run <= runsPerProgram; run++ {
		cmd := exec.CommandContext(ctx, binary, fmt.Sprintf("-program=%d", index), "-output="+output)
		cmd.Env = append(cmd.Environ(), "GOMAXPROCS=1", "GORACE=atexit_sleep_ms=0")
		if log, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("run %d: %w\n%s", run, errors.Join(err, ctx.Err()), log)
		}
		got, err := os.ReadFile(output)
		if err != nil {
			return err
		}
		if diff := cmp.Diff(want, string(got)); diff != "" {
			return fmt.Errorf("run %d: output differs (-lesson +program):\n%s", run, diff)
		}
	}
	return nil
}
