package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

// TestMain puts this binary on PATH as kata.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kata": main})
}

// testingAll reports whether the dearest tests should run too, as they do in CI.
func testingAll() bool { return os.Getenv("INFLIGHT_TEST_ALL") != "" && !testing.Short() }

func skipUnlessAll(t *testing.T, why string) {
	t.Helper()
	if !testingAll() {
		t.Skip(why + "; set INFLIGHT_TEST_ALL to run it")
	}
}

// TestScript runs the transcripts in testdata/script. They find the checkout in $REPO, and testingAll in [all].
func TestScript(t *testing.T) {
	shared := sharedEnv(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, shared...)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "all" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return testingAll(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "replace": replace,
		},
	})
}

// exits is the script command "exits CODE PROGRAM [ARG...]".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code is %d, want %d", got, want)
	}
}

// capture is the script command "capture NAME PATTERN". It sets $NAME to the pattern's group in the last stdout.
func capture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: capture NAME PATTERN")
	}
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if len(match) < 2 {
		ts.Fatalf("stdout does not match %q", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// replace is the script command "replace FILE OLD NEW". In NEW, \n is a line break.
func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	text := before + strings.ReplaceAll(args[2], `\n`, "\n") + after
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

var goEnv = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "env", "-json",
		"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GOTOOLCHAIN").Output()
})

// sharedEnv names the checkout and the real caches, without which each script would build cold.
func sharedEnv(t *testing.T) []string {
	t.Helper()
	out, err := goEnv()
	require.NoError(t, err)
	var vars map[string]string
	require.NoError(t, json.Unmarshal(out, &vars))

	vars["REPO"] = repoRoot(t)
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	vars["INFLIGHT_KATAS"] = "" // the developer's own katas are no part of a test
	vars["XDG_CACHE_HOME"] = cache
	vars["INFLIGHT_CACHE"] = filepath.Join(cache, "inflight")
	// A cold module cache needs the machine's way to the network.
	for name := range strings.FieldsSeq("INFLIGHT_CACHE HTTPS_PROXY https_proxy NO_PROXY no_proxy SSL_CERT_FILE") {
		if value := os.Getenv(name); value != "" {
			vars[name] = value
		}
	}

	var env []string
	for name, value := range vars {
		env = append(env, name+"="+value)
	}
	return env
}

func repoRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(t, err)
	return root
}
