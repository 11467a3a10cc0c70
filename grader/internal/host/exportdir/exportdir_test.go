package exportdir_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/exportdir"
)

func export(dir string, names ...string) error {
	var files []exportdir.File
	for _, name := range names {
		files = append(files, exportdir.File{Name: name, Data: []byte("exported"), Mode: 0o666})
	}
	return exportdir.Write(dir, files)
}

func TestAnExportReplacesOnlyAnEarlierOne(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	require.NoError(t, export(dir, "source/old.go", "deleted", "program"))
	require.NoError(t, os.Remove(filepath.Join(dir, "deleted")))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "notes"), nil, 0o666))

	require.NoError(t, export(dir, "source/new.go", "program"))
	assert.NoFileExists(t, filepath.Join(dir, "source/old.go"))
	assert.FileExists(t, filepath.Join(dir, "source/new.go"))
	assert.FileExists(t, filepath.Join(dir, "notes"))
}

func TestALearnersFileIsNeverLost(t *testing.T) {
	for name, c := range map[string]struct {
		earlier []string
		refusal string
	}{
		"in a folder of theirs":      {refusal: "neither empty nor an earlier export"},
		"edited in an export":        {earlier: []string{"pool.go"}, refusal: "pool.go has changed"},
		"added to an earlier export": {earlier: []string{"program"}, refusal: "pool.go has changed"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if c.earlier != nil {
				require.NoError(t, export(dir, c.earlier...))
			}
			mine := filepath.Join(dir, "pool.go")
			require.NoError(t, os.WriteFile(mine, []byte("mine"), 0o666))

			assert.ErrorContains(t, export(dir, "pool.go"), c.refusal)
			assert.ErrorContains(t, export(mine, "pool.go"), "cannot export to")
			text, err := os.ReadFile(mine)
			require.NoError(t, err)
			assert.Equal(t, "mine", string(text))
		})
	}
}
