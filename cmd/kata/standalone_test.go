package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Building the command is slow, so all that needs a real binary shares this one.
func TestABuiltBinary(t *testing.T) {
	skipUnlessAll(t, "builds the command afresh")
	root, clone := repoRoot(t), t.TempDir()
	for _, dir := range []string{"cmd", "grader", "internal", "solutions"} {
		require.NoError(t, os.CopyFS(filepath.Join(clone, dir), os.DirFS(filepath.Join(root, dir))))
	}
	// The learner's own files are left out: an editor may have anything there.
	files, err := filepath.Glob(filepath.Join(root, "katas", "*", "*.md"))
	require.NoError(t, err)
	for _, name := range []string{"katas/embed.go", "katas/BASICS.md", "go.mod", "go.sum"} {
		files = append(files, filepath.Join(root, name))
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		target := filepath.Join(clone, file[len(root):])
		require.NoError(t, os.MkdirAll(filepath.Dir(target), 0o777))
		require.NoError(t, os.WriteFile(target, data, 0o666))
	}
	binary := filepath.Join(t.TempDir(), "kata")
	build := exec.Command("go", "build", "-ldflags=-w", "-o", binary, "./cmd/kata")
	build.Dir = clone
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.NoError(t, os.RemoveAll(clone))

	t.Run("outlives its checkout", func(t *testing.T) {
		l := newLearner(t, binary)
		l.save(referenceFile)
		l.dir = filepath.Join(l.dir, "katas", "queue")
		assert.Contains(t, l.run("practice", "pool"), "Passed pool")
		assert.Contains(t, l.run("grade", "pool"), "PASS")
	})
	t.Run("writes and checks a private kata", func(t *testing.T) {
		l := newLearner(t, binary)
		l.run("new", "gate")
		assert.Contains(t, l.run("check", "./gate", "--seeds=1", "--mutants=1"), "gate passes its checks")
	})
}
