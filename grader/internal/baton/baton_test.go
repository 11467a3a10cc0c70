package baton_test

import (
	"go/build"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/baton"
)

func TestThePatchKeepsEveryLineInItsPlace(t *testing.T) {
	goroot := os.DirFS(build.Default.GOROOT)
	files, err := baton.Patch(goroot)
	require.NoError(t, err)
	changed := 0
	for name, patched := range files {
		if original, err := fs.ReadFile(goroot, name); err == nil {
			changed++
			assert.Equal(t, strings.Count(string(original), "\n"), strings.Count(string(patched), "\n"), name)
		}
	}
	assert.Positive(t, changed)
}

func TestAMissingOrRepeatedAnchorIsAMisfit(t *testing.T) {
	for _, text := range []string{"package runtime", "gcAssistBytes int64; gcAssistBytes int64"} {
		_, err := baton.Patch(fstest.MapFS{"src/runtime/runtime2.go": {Data: []byte(text)}})
		var misfit *baton.Misfit
		require.ErrorAs(t, err, &misfit)
		assert.Equal(t, "runtime2.go", misfit.File)
	}
}
