package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runIn runs a program that must succeed, with the real caches, and returns all that it printed.
func runIn(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(append(os.Environ(), sharedEnv(t)...), env...)
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

// The release's build is slow, so the autograders, which must hold a real kata command, share it.
func TestARelease(t *testing.T) {
	skipUnlessAll(t, "builds the command afresh, and the whole standard library")
	dir := t.TempDir()
	runIn(t, repoRoot(t), nil, "make", "dist", "VERSION=v9.8.7",
		fmt.Sprintf("ARGS=-out '%s' -targets linux/%s", dir, runtime.GOARCH))
	top := "kata_v9.8.7_linux_" + runtime.GOARCH
	assert.Equal(t, top+".tar.gz: OK\n", runIn(t, dir, nil, "sha256sum", "-c", "SHA256SUMS"))
	runIn(t, dir, nil, "tar", "-xzf", top+".tar.gz")
	assert.FileExists(t, filepath.Join(dir, top, "docs", "interviewing.md"))
	kata := filepath.Join(dir, top, "kata")
	assert.Contains(t, runIn(t, dir, nil, kata, "--version"), "v9.8.7")
	copyReference(t, filepath.Join(dir, "pool.go"))
	assert.Contains(t, runIn(t, dir, nil, kata, "grade", "pool", "pool.go", "--trust"), "PASS")

	if runtime.GOARCH != "amd64" {
		return // Gradescope runs nothing else
	}
	t.Run("autograder on an image with Go", func(t *testing.T) {
		g := upload(t, kata, "pool")
		g.setUp()
		right := g.grade(editedReference(t, `_ "golang.org/x/sync/errgroup"; _ "container/heap"`), nil)
		assert.Equal(t, 100, right.Score)
		assert.Contains(t, right.Output, "isolation "+right.Extra.Isolation)

		wrong := g.grade(filepath.Join(repoRoot(t), "solutions/pool/testdata/wrong/load_then_add.go"), hideLandlock)
		assert.Less(t, wrong.Score, 100)
		assert.Equal(t, "fail", wrong.Extra.Verdict)
		assert.Contains(t, wrong.Output, "isolation none")

		notCode := g.grade(filepath.Join(repoRoot(t), "go.sum"), nil)
		assert.Equal(t, 0, notCode.Score)
		assert.Equal(t, "invalid", notCode.Extra.Verdict)
	})
	t.Run("autograder of a private kata on an image with an old Go", func(t *testing.T) {
		runIn(t, dir, nil, kata, "new", "gate")
		g := upload(t, kata, filepath.Join(dir, "gate"))
		reference := filepath.Join(t.TempDir(), "gate.go")
		require.NoError(t, os.Rename(filepath.Join(dir, "gate", "gate.go"), reference))
		require.NoError(t, os.RemoveAll(filepath.Join(dir, "gate")))

		// This curl serves the installed Go, and notes what it was asked for.
		fakes, served := t.TempDir(), t.TempDir()
		goroot := strings.TrimSpace(runIn(t, dir, nil, "go", "env", "GOROOT"))
		require.NoError(t, os.Symlink(goroot, filepath.Join(served, "go")))
		for name, script := range map[string]string{
			"go":   "echo go1.18.1",
			"curl": fmt.Sprintf(`echo "$@" > '%[1]s/asked'; tar -czf - -C '%[1]s' go`, served),
		} {
			require.NoError(t, os.WriteFile(filepath.Join(fakes, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
		}
		g.env = []string{"PATH=" + fakes + ":" + os.Getenv("PATH")}
		g.setUp()
		asked := runIn(t, served, nil, "cat", "asked")
		assert.Regexp(t, `https://go\.dev/dl/go1\.\d+\.\d+\.linux-amd64\.tar\.gz\n$`, asked)
		assert.Equal(t, 100, g.grade(reference, nil).Score)
	})
}

// autograder is a scratch root, laid out as Gradescope lays out /autograder.
type autograder struct {
	*testing.T
	root string
	env  []string
}

func upload(t *testing.T, kata, arg string) *autograder {
	for _, program := range []string{"gcc", "git", "curl", "unzip"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("needs %s, which setup.sh must not install on this machine", program)
		}
	}
	dir, root := t.TempDir(), filepath.Join(t.TempDir(), "auto grader")
	runIn(t, dir, nil, kata, "handout", arg, "made", "--gradescope")
	require.NoError(t, os.Mkdir(root, 0o777))
	runIn(t, root, nil, "unzip", "-q", filepath.Join(dir, "made", "autograder.zip"), "-d", "source")
	runIn(t, root, nil, "cp", "source/run_autograder", ".")
	return &autograder{T: t, root: root}
}

func (g *autograder) setUp() {
	assert.Contains(g, runIn(g.T, "/", g.env, "bash", filepath.Join(g.root, "source", "setup.sh")), "ready offline")
}

type gradescopeResults struct {
	Score  int
	Output string
	Extra  struct{ Verdict, Isolation string } `json:"extra_data"`
}

// grade submits a file, with no module cache. Restrict, unless nil, changes what the container allows.
func (g *autograder) grade(file string, restrict func() error) (results gradescopeResults) {
	runIn(g.T, g.root, nil, "sh", "-c", `rm -rf submission results && mkdir submission && cp "$0" submission`, file)
	cmd := exec.CommandContext(g.Context(), "./run_autograder")
	var said strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = g.root, &said, &said
	cmd.Env = append(append(append(os.Environ(), sharedEnv(g.T)...), g.env...), "GOMODCACHE="+g.TempDir())
	if restrict == nil {
		restrict = func() error { return nil }
	}
	require.NoError(g, startAfter(restrict, cmd))
	require.NoError(g, cmd.Wait(), said.String())
	assert.NotContains(g, said.String(), "Building")
	data, err := os.ReadFile(filepath.Join(g.root, "results", "results.json"))
	require.NoError(g, err)
	require.NoError(g, json.Unmarshal(data, &results))
	return results
}
