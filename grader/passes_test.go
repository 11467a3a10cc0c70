package grader_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

// regradeEnv, if set, has every specimen graded again. make test-all sets it.
const regradeEnv = "INFLIGHT_TEST_ALL"

// leaveToTestAll skips a test that is too slow for make test.
func leaveToTestAll(t *testing.T, why string) {
	t.Helper()
	if os.Getenv(regradeEnv) == "" || testing.Short() {
		t.Skip(why + "; make test-all runs it")
	}
}

// passes remembers which specimens of a kata have passed their test, under a hash of
// all that could change that. Go's own cache cannot, as they are all in one package.
type passes struct {
	dir     string // empty if nothing may be remembered
	grading string // all that decides a verdict, but the specimen
}

func passesOf(t *testing.T, kata string, machine grader.Environment) passes {
	t.Helper()
	sources, edited, err := hashSources(os.DirFS(".."), kata)
	require.NoError(t, err)
	cache, err := os.UserCacheDir()
	if err != nil || edited.After(builtAt(t)) {
		return passes{}
	}
	return passes{
		dir:     filepath.Join(cache, "inflight", "passes"),
		grading: fmt.Sprintln(sources, machine, runtime.Version(), runtime.GOOS, runtime.GOARCH, grader.DefaultSeed),
	}
}

// builtAt is when this test was built. A source that was edited since is not the one that it runs.
func builtAt(t *testing.T) time.Time {
	t.Helper()
	program, err := os.Executable()
	require.NoError(t, err)
	info, err := os.Stat(program)
	require.NoError(t, err)
	return info.ModTime()
}

// skipIfPassed skips a test that has passed on this specimen before, and otherwise remembers it if it passes.
func (p passes) skipIfPassed(t *testing.T, specimen []byte) {
	t.Helper()
	if p.dir == "" {
		return
	}
	mark := filepath.Join(p.dir, fmt.Sprintf("%x", sha256.Sum256(fmt.Appendln(nil, p.grading, t.Name(), specimen))))
	if _, err := os.Stat(mark); err == nil && os.Getenv(regradeEnv) == "" {
		t.Skip("passed before, and nothing has changed; make test-all grades it again")
	}
	t.Cleanup(func() {
		// A cache that cannot be written only makes the next run slower.
		if t.Failed() || t.Skipped() {
			_ = os.Remove(mark)
		} else if os.MkdirAll(p.dir, 0o755) == nil {
			_ = os.WriteFile(mark, nil, 0o644)
		}
	})
}

// hashSources hashes the files of the repository that bear on a kata's specimens, and finds their latest edit.
func hashSources(repository fs.FS, kata string) (hash string, edited time.Time, err error) {
	sum := sha256.New()
	err = fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !folderBearsOn(kata, name):
			return fs.SkipDir
		case entry.IsDir() || !fileBears(name):
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if info.ModTime().After(edited) {
			edited = info.ModTime()
		}
		text, err := fs.ReadFile(repository, name)
		fmt.Fprintf(sum, "%s %d\n%s", name, len(text), text)
		return err
	})
	return fmt.Sprintf("%x", sum.Sum(nil)), edited, err
}

func folderBearsOn(kata, name string) bool {
	switch path.Dir(name) {
	case ".":
		return name == "." || name == "grader" || name == "internal" || name == "solutions"
	case "solutions":
		return path.Base(name) == kata || path.Base(name) == "internal"
	}
	return path.Base(name) != "testdata" && name != "grader/internal/measure"
}

func fileBears(name string) bool {
	switch {
	case path.Dir(name) == ".":
		return name == "go.mod" || name == "go.sum"
	case strings.HasSuffix(name, "_test.go"):
		return name == "grader/specimens_test.go" // so all that TestSpecimens asserts belongs in that file
	}
	return !strings.HasPrefix(path.Base(name), ".") // an editor's
}

func TestAPassIsForgottenOnlyForWhatBearsOnIt(t *testing.T) {
	for name, bears := range map[string]bool{
		"go.sum":                           true,
		"grader/grader.go":                 true,
		"grader/specimens_test.go":         true,
		"grader/internal/baton/a.go.txt":   true,
		"grader/report/text.go":            true,
		"solutions/pool/kata.json":         true,
		"solutions/internal/a/a.go":        true,
		"internal/plain/plain.go":          true,
		"README.md":                        false,
		"cmd/kata/main.go":                 false,
		"katas/pool/pool.go":               false,
		"grader/report/text_test.go":       false,
		"solutions/queue/suite/suite.go":   false,
		"grader/internal/measure/table.go": false,
	} {
		before, _, err := hashSources(fstest.MapFS{name: {Data: []byte("before")}}, "pool")
		require.NoError(t, err)
		after, _, err := hashSources(fstest.MapFS{name: {Data: []byte("after")}}, "pool")
		require.NoError(t, err)
		assert.Equal(t, bears, before != after, name)
	}
}
