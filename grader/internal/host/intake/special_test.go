//go:build unix

package intake

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinksStayInside(t *testing.T) {
	top := tree{"outside/pool.go": rival, "sent/kept.old": solution}.folder(t)
	sent := filepath.Join(top, "sent")
	link := filepath.Join(sent, "pool.go")

	require.NoError(t, os.Symlink("../outside", filepath.Join(sent, "folder")))
	assert.Contains(t, refusalOf(t, sent).Message, "no Go files")

	for _, target := range []string{"../outside/pool.go", filepath.Join(top, "outside/pool.go"), "folder/pool.go", "pool.go"} {
		require.NoError(t, os.Symlink(target, link))
		assert.Contains(t, refusalOf(t, sent).Message, "pool.go is a link that leads outside")
		require.NoError(t, os.Remove(link))
	}

	require.NoError(t, os.Symlink("kept.old", link))
	source, err := Read(t.Context(), sent, pool)
	require.NoError(t, err)
	assert.Equal(t, solution, source.Files[0].Text)
}

func TestPipesAreNotOpened(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pool.go")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	for _, path := range []string{dir, pipe} {
		assert.Contains(t, refusalOf(t, path).Message, "pool.go is not a regular file")
	}
}
