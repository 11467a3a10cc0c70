package build

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/internal/host/scratch"
)

// toolchain is the Go installation that builds children.
type toolchain struct {
	goCommand string   // the toolchain's own, which need not be the one on PATH
	env       []string // added to the environment of each go command
	dir       string   // the module, whose go.mod may select a newer toolchain
	settings  settings
	// noRace says why the race detector cannot be used, or is empty.
	noRace string
}

// settings are named as go env names them.
type settings struct {
	GOVERSION, GOTOOLDIR, GOROOT, GOCACHE string
	GOEXPERIMENT, CGO_ENABLED, CC         string
}

const (
	installGo       = "install Go 1.26 or later from https://go.dev/dl and put it on PATH"
	installCompiler = "install gcc or clang, and leave CGO_ENABLED unset"
)

// findToolchain asks the go command on PATH, with env added to its environment, which toolchain it uses in dir.
func findToolchain(ctx context.Context, dir string, env ...string) (toolchain, error) {
	goCommand, err := exec.LookPath("go")
	if err != nil {
		return toolchain{}, errors.New("the go command was not found; " + installGo)
	}
	// Not under proc.Run, which can take a go command that is switching toolchains for a zombie, and kill it.
	goEnv := exec.CommandContext(ctx, goCommand, "env", "-json",
		"GOVERSION", "GOTOOLDIR", "GOROOT", "GOCACHE", "GOMODCACHE", "GOEXPERIMENT", "CGO_ENABLED", "CC")
	goEnv.Dir, goEnv.Env = dir, environment(dir, env...)
	out, err := goEnv.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	tc := toolchain{dir: dir}
	var modules struct{ GOMODCACHE string } // apart from the settings, as nothing that is built depends on it
	if err == nil {
		err = errors.Join(json.Unmarshal(out, &tc.settings), json.Unmarshal(out, &modules))
	}
	if err != nil {
		return toolchain{}, fmt.Errorf("the go command does not work (%w); %s", err, installGo)
	}
	tc.goCommand = filepath.Join(tc.settings.GOROOT, "bin", executable("go"))
	tc.env = []string{"GOROOT=" + tc.settings.GOROOT, "GOTOOLCHAIN=local"}
	// With no home folder Go has no caches, so it is lent some.
	if !filepath.IsAbs(tc.settings.GOCACHE) {
		tc.settings.GOCACHE = filepath.Join(tc.sharedDir(), "go-build")
		tc.env = append(tc.env, "GOCACHE="+tc.settings.GOCACHE)
	}
	if modules.GOMODCACHE == "" {
		tc.env = append(tc.env, "GOMODCACHE="+filepath.Join(tc.sharedDir(), "modules"), baseFlags+" -modcacherw")
	}
	if tooOld(tc.settings.GOVERSION) {
		return toolchain{}, fmt.Errorf("%s is too old; %s", tc.settings.GOVERSION, installGo)
	}
	if runtime.GOOS != "darwin" && !tc.hasCompiler() {
		tc.noRace = "the race detector needs a C compiler; " + installCompiler
	}
	return tc, nil
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

func tooOld(goVersion string) bool {
	release, _, _ := strings.Cut(goVersion, " ")
	return version.IsValid(release) && version.Compare(release, "go1.26") < 0
}

func (tc toolchain) hasCompiler() bool {
	if tc.settings.CGO_ENABLED != "1" {
		return false
	}
	program, _, _ := strings.Cut(tc.settings.CC, " ")
	_, wholeErr := exec.LookPath(tc.settings.CC)
	_, firstErr := exec.LookPath(program)
	return wholeErr == nil || firstErr == nil
}

// baseFlags must not be empty, or Go would use any GOFLAGS that was saved with go env -w.
const baseFlags = "GOFLAGS=-buildvcs=false"

// environment keeps the user's proxy and caches, and drops what would change the build.
func environment(temp string, extra ...string) []string {
	return slices.Concat(os.Environ(), []string{
		"GOWORK=off", "GO111MODULE=on",
		baseFlags,
		"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH,
		"GOTMPDIR=" + temp, "TMPDIR=" + temp,
	}, extra)
}

// goRun runs the go command on the grader's own code, and returns its answer.
func (tc toolchain) goRun(ctx context.Context, args ...string) ([]byte, error) {
	var answer []byte
	err := tc.goScan(ctx, args, func(line string) bool {
		isNotice := strings.HasPrefix(line, "go: ") // such as of a download
		if !isNotice {
			answer = append(answer, line+"\n"...)
		}
		return false
	})
	return answer, err
}

// goScan hands each line of the go command's output to take, as it comes. If the
// command fails, the lines that were not taken are the error.
func (tc toolchain) goScan(ctx context.Context, args []string, take func(line string) bool) error {
	// Its temporary files go in a folder of ours, so that none outlives a Ctrl-C.
	temp, err := scratch.New()
	if err != nil {
		return err
	}
	defer temp.Remove()
	output, input, err := os.Pipe()
	if err != nil {
		return err
	}
	defer output.Close()
	var exit proc.Exit
	var running sync.WaitGroup
	running.Go(func() {
		defer input.Close()
		env := environment(temp.Path, tc.env...)
		exit, err = proc.Run(ctx, proc.Spec{Path: tc.goCommand, Args: args, Dir: tc.dir, Env: env, Output: input})
	})
	var rest []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if !take(lines.Text()) {
			rest = append(rest, lines.Text())
		}
	}
	output.Close() // after too long a line, the command must not wait for a reader
	running.Wait()
	if err == nil && exit.Code != 0 {
		return errors.New(cmp.Or(strings.Join(rest, "\n"), "go "+args[0]+" was killed"))
	}
	return err
}

func capture(ctx context.Context, spec proc.Spec, dir string) (proc.Exit, []byte, error) {
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return proc.Exit{}, nil, err
	}
	defer log.Close()
	spec.Output = log
	exit, err := proc.Run(ctx, spec)
	if err != nil {
		return exit, nil, err
	}
	out, err := os.ReadFile(log.Name())
	return exit, out, err
}
