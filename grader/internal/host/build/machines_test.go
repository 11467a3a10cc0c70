package build

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMemoThatCannotBeSavedIsNoFailure(t *testing.T) {
	suite := open(t, "pool")
	packages, built := []string{"sort"}, archives{"sort": "sort.a"}
	memo := suite.tools.memoFile("archives", suite.tools.noRace, suite.compilerFlags(), packages)
	require.NoError(t, os.Mkdir(memo, 0o700)) // a folder in its place stops even root
	found, err := suite.remembered(packages, func() (archives, error) { return built, nil })
	require.NoError(t, err)
	assert.Equal(t, built, found)
}

// localProxy serves the libraries from Go's own module cache.
func localProxy(t *testing.T) string {
	require.NoError(t, open(t, "pool").tools.keepLibraries(t.Context()))
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	require.NoError(t, err)
	downloads := filepath.Join(strings.TrimSpace(string(modules)), "cache", "download")
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(downloads), "/")
}

func TestLibrariesAreFetchedOnceAndNeedNoHome(t *testing.T) {
	proxy := localProxy(t)
	for _, name := range strings.Fields("HOME USERPROFILE LocalAppData XDG_CACHE_HOME GOCACHE GOPATH GOMODCACHE") {
		t.Setenv(name, "")
	}
	t.Setenv("GOENV", "off")
	t.Setenv("GOTOOLCHAIN", "local")

	t.Setenv("GOPROXY", "off")
	tools := open(t, "pool").tools
	assert.ErrorContains(t, tools.keepLibraries(t.Context()), "connect to the network")
	assert.True(t, strings.HasPrefix(tools.settings.GOCACHE, os.Getenv(CacheEnv)))

	t.Setenv("GOPROXY", proxy)
	require.NoError(t, tools.keepLibraries(t.Context()))

	t.Setenv("GOPROXY", "off")
	require.NoError(t, os.RemoveAll(filepath.Join(tools.sharedDir(), "modules")))
	unpacked := t.TempDir()
	_, err := tools.writeModFile(t.Context(), unpacked)
	require.NoError(t, err)
	assert.DirExists(t, filepath.Join(unpacked, "libraries", libraries()[0], "errgroup"))
}

func TestAModuleCacheThatCannotBeWrittenIsNotBlamedOnTheNetwork(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	t.Setenv("GOPROXY", localProxy(t))
	tools := open(t, "pool").tools
	t.Setenv("GOMODCACHE", filepath.Join(file, "modules"))
	assert.ErrorContains(t, tools.keepLibraries(t.Context()), "set GOMODCACHE")
}
