package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/catalog"
)

var sources = os.DirFS("../../..")

// open opens a kata's suite in a new cache, which shares only Go's own caches with other tests.
func open(t *testing.T, name string) *Suite {
	t.Helper()
	t.Setenv(CacheEnv, t.TempDir())
	katas, err := catalog.Load(os.DirFS("../../../../solutions"), os.DirFS("../../../../katas"))
	require.NoError(t, err)
	kata := katas[slices.IndexFunc(katas, func(k catalog.Kata) bool { return k.Name == name })]
	suite, err := Open(t.Context(), sources, kata)
	require.NoError(t, err)
	return suite
}

// prepareCopy prepares a copy of the suite, as a new grading would, and returns its progress messages.
func prepareCopy(t *testing.T, suite Suite) (_ *Suite, said []string) {
	t.Helper()
	require.NoError(t, suite.Prepare(t.Context(), func(message string) { said = append(said, message) }))
	return &suite, said
}

// fromTheFuture gives the suite a Go whose runtime the patch does not know, and names the Go to fall back on.
func fromTheFuture(t *testing.T, suite *Suite, fallback string) {
	t.Helper()
	goroot := t.TempDir()
	require.NoError(t, writeWhole(filepath.Join(goroot, "src/runtime/runtime2.go"), []byte("package runtime")))
	suite.tools.settings.GOROOT, suite.tools.settings.GOVERSION = goroot, "go1.99.0"
	real := newestFit
	t.Cleanup(func() { newestFit = real })
	newestFit = fallback
}

func TestSuitesShareOnePatchedLibrary(t *testing.T) {
	pool, _ := prepareCopy(t, *open(t, "pool"))
	queue, _ := prepareCopy(t, *open(t, "queue"))
	require.NotEqual(t, pool.module.dir, queue.module.dir)
	for _, path := range []string{"runtime", "sync", "time"} {
		require.FileExists(t, pool.archives[path])
		assert.Equal(t, pool.archives[path], queue.archives[path], path)
	}
}

func TestAWarmSuiteNeedsNoGoCommandAndNoSource(t *testing.T) {
	suite := open(t, "pool")
	cold, said := prepareCopy(t, *suite)
	assert.NotEmpty(t, said)

	require.NoError(t, os.RemoveAll(filepath.Join(suite.module.dir, "grader")))
	suite.tools.goCommand = "no-such-command"
	warm, said := prepareCopy(t, *suite)
	assert.Empty(t, said)
	assert.Equal(t, cold.archives, warm.archives)
	assert.NoDirExists(t, filepath.Join(suite.module.dir, "grader"))
}

// The module's hash names the folder of its memos.
func TestTheModuleHoldsThePatch(t *testing.T) {
	files := open(t, "pool").module.files
	patch, err := fs.Glob(sources, "internal/baton/runtime/*")
	require.NoError(t, err)
	for _, name := range append(patch, "internal/baton/baton.go", "internal/baton/hooks/hooks.go") {
		assert.NotEmpty(t, files["grader/"+name], name)
	}
}

func TestAFutureGoFallsBackToOneThatFits(t *testing.T) {
	suite := open(t, "pool")
	installed := suite.GoVersion()
	if installed != runtime.Version() {
		t.Skip("the fallback could need a download")
	}
	fromTheFuture(t, suite, installed)

	first, said := prepareCopy(t, *suite)
	assert.Contains(t, said, "The scheduler does not fit go1.99.0 yet. Fetching "+installed+", once.")
	later, said := prepareCopy(t, *suite)
	assert.Empty(t, said)
	for _, prepared := range []*Suite{first, later} {
		assert.Equal(t, installed, prepared.GoVersion())
		assert.Contains(t, prepared.Notes(),
			"This was built with "+installed+", as the scheduler does not fit go1.99.0 yet.")
	}
}

func TestAFallbackThatCannotBeFetchedSaysWhatToInstall(t *testing.T) {
	suite := open(t, "pool")
	fromTheFuture(t, suite, "go1.26.999")
	t.Setenv("GOPROXY", "off")
	err := suite.Prepare(t.Context(), func(string) {})
	assert.ErrorContains(t, err, "does not fit go1.99.0 yet, and go1.26.999 could not be fetched")
	assert.ErrorContains(t, err, "install go1.26.999 from https://go.dev/dl")
}

func TestArchivesInUseAreKeptFromBeingTrimmed(t *testing.T) {
	file, lastWeek := filepath.Join(t.TempDir(), "archive"), time.Now().AddDate(0, 0, -7)
	inUse := archives{"runtime": file}
	assert.False(t, inUse.keep(), "it is missing")

	require.NoError(t, os.WriteFile(file, nil, 0o600))
	require.NoError(t, os.Chtimes(file, lastWeek, lastWeek))
	assert.True(t, inUse.keep())
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Greater(t, info.ModTime(), lastWeek.AddDate(0, 0, 6))
}

func TestALongBuildReportsEachFifth(t *testing.T) {
	var said []string
	built := tally{
		packages: []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"},
		progress: func(message string) { said = append(said, message) },
	}
	assert.False(t, built.count("# a"))
	for _, path := range built.packages {
		assert.True(t, built.count(path))
	}
	require.Len(t, said, 4)
	assert.Equal(t, "Compiling: 80% of 10 packages.", said[3])
}
