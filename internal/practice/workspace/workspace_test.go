package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/teaching"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// withPool returns a workspace that holds only the pool stub.
func withPool(t *testing.T) (Workspace, grader.Kata, string) {
	t.Helper()
	kata, err := grader.Lookup("pool")
	require.NoError(t, err)
	w := Workspace{Root: t.TempDir()}
	require.NoError(t, os.CopyFS(w.KataDir(kata), kata.Stub))
	return w, kata, w.KataDir(kata)
}

func TestInitWritesEveryKata(t *testing.T) {
	dir := t.TempDir()
	_, err := Init(dir, grader.Katas())
	require.NoError(t, err)
	for _, kata := range grader.Katas() {
		w, err := Find(filepath.Join(dir, "katas", kata.Name))
		require.NoError(t, err)
		assert.Equal(t, dir, w.Root)
		assert.FileExists(t, filepath.Join(w.KataDir(kata), "README.md"))
		assert.FileExists(t, filepath.Join(w.KataDir(kata), "example_test.go"))
		code, err := w.Snapshot(kata)
		require.NoError(t, err)
		assert.True(t, code.IsStub(kata), kata.Name)
	}
}

func TestTheTemplateIsPinnedToTheRootModule(t *testing.T) {
	root := filepath.Join("..", "..", "..")
	for name, pins := range map[string]int{"go.mod": 3, "go.sum": 4} {
		ours := read(t, filepath.Join(root, name))
		found := 0
		for line := range strings.Lines(read(t, filepath.Join("template", name+".txt"))) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "go") {
				assert.Contains(t, ours, line, "template/%s.txt has drifted from the root's", name)
				found++
			}
		}
		assert.Equal(t, pins, found, name)
	}
}

func TestSnapshotSeesOnlyTheSolution(t *testing.T) {
	w, kata, dir := withPool(t)
	stub, err := w.Snapshot(kata)
	require.NoError(t, err)

	for _, name := range []string{"pool.go~", ".pool.go.swp", "_old.go", "mine_test.go", "notes.md", "sub.go/x.go"} {
		write(t, filepath.Join(dir, name), "x")
	}
	require.NoError(t, os.Symlink("nobody@host", filepath.Join(dir, ".#pool.go")))
	same, err := w.Snapshot(kata)
	require.NoError(t, err)
	assert.Equal(t, stub, same)

	write(t, filepath.Join(dir, "pool.go"), strings.ReplaceAll(string(stub.Files[0].Data), "\n", "\r\n"))
	resaved, err := w.Snapshot(kata)
	require.NoError(t, err)
	assert.True(t, resaved.IsStub(kata))

	write(t, filepath.Join(dir, "helper.go"), "package pool")
	more, err := w.Snapshot(kata)
	require.NoError(t, err)
	assert.NotEqual(t, resaved.Hash, more.Hash)
	assert.False(t, more.IsStub(kata))
}

func TestResetKeepsEveryVersion(t *testing.T) {
	w, kata, dir := withPool(t)
	var folders []string
	for _, version := range []string{"first", "second"} {
		write(t, filepath.Join(dir, "pool.go"), version)
		saved, err := w.Reset(kata)
		require.NoError(t, err)
		folders = append(folders, saved.SavedTo)
	}
	assert.Equal(t, "first", read(t, filepath.Join(folders[0], "pool.go")))
	assert.Equal(t, "second", read(t, filepath.Join(folders[1], "pool.go")))
}

func TestResetChangesNothingIfItCannotCopy(t *testing.T) {
	w, kata, dir := withPool(t)
	write(t, filepath.Join(dir, "pool.go"), "mine")
	write(t, filepath.Join(w.StateDir(), "saved"), "a file in the way")
	_, err := w.Reset(kata)
	assert.ErrorContains(t, err, "nothing was reset")
	assert.Equal(t, "mine", read(t, filepath.Join(dir, "pool.go")))
}

func TestResetDoesNotWriteThroughALink(t *testing.T) {
	w, kata, dir := withPool(t)
	elsewhere := filepath.Join(t.TempDir(), "mine.go")
	write(t, elsewhere, "mine")
	require.NoError(t, os.Remove(filepath.Join(dir, "pool.go")))
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(dir, "pool.go")))

	saved, err := w.Reset(kata)
	require.NoError(t, err)
	assert.Equal(t, "mine", read(t, elsewhere))
	assert.Equal(t, "mine", read(t, filepath.Join(saved.SavedTo, "pool.go")))
	stub, err := fs.ReadFile(kata.Stub, "pool.go")
	require.NoError(t, err)
	assert.Equal(t, string(stub), read(t, filepath.Join(dir, "pool.go")))
}

func privateGate(t *testing.T, brief, example string) grader.Kata {
	t.Helper()
	dir := filepath.Join(os.Getenv("INFLIGHT_KATAS"), "gate")
	for name, text := range map[string]string{
		"kata.json": `{"format": 1, "title": "Gate", "minutes": 5, "entry": "New", "rules": [{"name": "limit"}]}`,
		"README.md": brief, "stub/example_test.go": example,
		"gate.go": "", "stub/gate.go": "package gate // " + brief, "suite/adapter/main.go": "",
	} {
		write(t, filepath.Join(dir, name), text)
	}
	kata, err := grader.Resolve("gate")
	require.NoError(t, err)
	return kata
}

func TestInitRefreshesOnlyWhatTheLearnerHasNotChanged(t *testing.T) {
	t.Setenv("INFLIGHT_KATAS", t.TempDir())
	w, first := Workspace{Root: t.TempDir()}, privateGate(t, "first\n", "first\n")
	require.NoError(t, w.AddIfNew(first))
	dir := w.KataDir(first)
	write(t, filepath.Join(dir, "README.md"), "\ufefffirst\r\n") // as git or an editor may leave it
	write(t, filepath.Join(dir, "example_test.go"), "mine")

	for _, version := range []string{"second\n", "third\n"} {
		created, err := Init(w.Root, []grader.Kata{privateGate(t, version, version)})
		require.NoError(t, err)
		assert.Equal(t, []string{"katas/" + first.ID() + "/README.md"}, created.Refreshed)
		assert.Equal(t, []string{"katas/" + first.ID() + "/example_test.go"}, created.Changed)
		assert.Equal(t, version, read(t, filepath.Join(dir, "README.md")))
	}
	assert.Equal(t, "mine", read(t, filepath.Join(dir, "example_test.go")))
	assert.Contains(t, read(t, filepath.Join(dir, "gate.go")), "first", "code is never refreshed")
}

func TestAHuntHasAFolderOfItsOwn(t *testing.T) {
	w, kata, dir := withPool(t)
	write(t, filepath.Join(dir, "pool.go"), "mine")
	_, err := w.SetHunt(kata, teaching.Hunt{Source: []byte("first")})
	require.NoError(t, err)
	file := w.Hunts().SolutionFile(kata)
	write(t, file, "my fix")
	replaced, err := w.SetHunt(kata, teaching.Hunt{Source: []byte("second")})
	require.NoError(t, err)
	assert.Equal(t, "second", read(t, file))
	assert.Equal(t, "my fix", read(t, filepath.Join(replaced.SavedTo, "pool.go")))
	assert.Equal(t, "mine", read(t, filepath.Join(dir, "pool.go")))
}

func TestAnExampleThatAResetWroteIsRefreshedToo(t *testing.T) {
	t.Setenv("INFLIGHT_KATAS", t.TempDir())
	w := Workspace{Root: t.TempDir()}
	_, err := w.Reset(privateGate(t, "brief", "first"))
	require.NoError(t, err)
	created, err := Init(w.Root, []grader.Kata{privateGate(t, "brief", "second")})
	require.NoError(t, err)
	assert.Len(t, created.Refreshed, 1)
}
