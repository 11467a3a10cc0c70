package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
)

// Limits on each step of a submission's build.
const (
	toolCPU    = 30 * time.Second
	toolMemory = proc.GradingMemory
	toolWall   = 10 * time.Minute
)

// Child is a suite linked against a submission.
type Child struct {
	Path            string
	Points, Globals []rewrite.Point
	// Archives has the compiled file of each package that it imports.
	Archives map[string]string
}

// job is one submission's build.
type job struct {
	*Suite
	dir    string
	source intake.Source
	paths  []string // of its files, as a debugger is to know them
}

// Build makes the child in dir. If the submission is at fault, the error is an *intake.Refusal.
func (s *Suite) Build(ctx context.Context, source intake.Source, dir string) (Child, error) {
	return job{Suite: s, dir: dir, source: source}.build(ctx)
}

func (j job) build(ctx context.Context) (Child, error) {
	child, err := j.compileSolution(ctx)
	if err != nil {
		return Child{}, err
	}
	if err := j.compileAdapter(ctx); err != nil {
		return Child{}, cmp.Or(j.checkStubFits(ctx), j.explainAdapter(err))
	}
	child.Path = filepath.Join(j.dir, "child.exe")
	args := append(j.linkerFlags(), "-o", child.Path, "-importcfg", "importcfg", "-extld", j.tools.settings.CC)
	if runtime.GOOS == "darwin" {
		args = append(args, "-buildmode=pie")
	}
	return child, j.tool(ctx, "link", args, "main.a")
}

func (j job) compileSolution(ctx context.Context) (Child, error) {
	var texts []string
	for _, file := range j.source.Files {
		texts = append(texts, file.Text)
	}
	copied, err := rewrite.Package(texts, j.kata.Name, hookPackage)
	if err != nil {
		return Child{}, &intake.Refusal{Message: "it does not compile: " + err.Error()}
	}
	imports, err := j.writeImports(ctx)
	if err != nil {
		return Child{}, err
	}

	j.attribute(copied.Files)
	initFirst := fmt.Sprintf("package %s\nimport _ %q\n", j.kata.Name, childPackage)
	files := append(copied.Files, initFirst)
	if err := j.compile(ctx, "solution.a", j.solutionPackage(), wire.SourceDir, files); err != nil {
		return Child{}, j.explainCompile(ctx, err, texts)
	}
	return Child{Points: copied.Points, Globals: copied.Globals, Archives: imports}, nil
}

func (j job) compileAdapter(ctx context.Context) error {
	return j.compile(ctx, "main.a", "main", wire.AdapterDir, []string{string(j.adapter())})
}

// compile builds one package. Its files are numbered, so their own names and build lines have no effect.
func (j job) compile(ctx context.Context, archive, importPath, folder string, texts []string) error {
	if err := os.MkdirAll(filepath.Join(j.dir, folder), 0o700); err != nil {
		return err
	}
	var names []string
	for i, text := range texts {
		name := filepath.Join(j.dir, folder, strconv.Itoa(i)+".go")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			return err
		}
		names = append(names, name)
	}
	// Inlining (-l turns it off) would compile the suite's code again for each submission.
	args := append(j.submissionFlags(), "-o", archive, "-p", importPath, "-importcfg", "importcfg", "-trimpath", j.dir,
		"-pack", "-complete", "-nolocalimports", "-l", "-c=2")
	if runtime.GOOS == "darwin" {
		args = append(args, "-shared")
	}
	return j.tool(ctx, "compile", args, names...)
}

// complaint is the output of a tool that rejected its input.
type complaint string

func (c complaint) Error() string { return string(c) }

func (j job) tool(ctx context.Context, name string, args []string, inputs ...string) error {
	if j.tools.noRace == "" {
		args = append(args, "-race")
	}
	settings := j.tools.settings
	exit, out, err := capture(ctx, proc.Spec{
		Path: filepath.Join(settings.GOTOOLDIR, executable(name)), Args: append(args, inputs...), Dir: j.dir,
		// The tools are over in a moment, so collecting their garbage is time lost.
		Env: environment(j.dir, "GOGC=off", "GOMEMLIMIT=400MiB",
			"GOROOT="+settings.GOROOT, "GOEXPERIMENT="+settings.GOEXPERIMENT),
		CPU: toolCPU, Memory: toolMemory, Wall: toolWall,
	}, j.dir)
	switch {
	case err != nil:
		return err
	case exit.Exceeded == proc.WallLimit:
		return errors.New("the build was starved of processor time; try again on a quieter machine")
	case exit.Exceeded != proc.NoLimit:
		return &intake.Refusal{Message: fmt.Sprintf("building it takes more than %v of CPU or %d MB of memory; "+
			"look for a huge array, constant or nest of generic types", toolCPU, toolMemory>>20)}
	case exit.Code != 0:
		text := strings.ReplaceAll(string(out), j.dir+string(filepath.Separator), "")
		return complaint(strings.ReplaceAll(text, wire.SourceDir+`\`, wire.SourceDir+"/"))
	}
	return nil
}
