package practice

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/overview"
)

// privatePool has the name of a built-in kata, and no lesson, hints or cards.
func privatePool(t *testing.T) grader.Kata {
	t.Helper()
	const manifest = `{"format": 1, "title": "Ours", "minutes": 5, "entry": "Run", "rules": [{"name": "limit"}]}`
	kata, err := grader.Open(fstest.MapFS{
		"kata.json":             {Data: []byte(manifest)},
		"README.md":             {Data: []byte("# Ours")},
		"pool.go":               {Data: []byte("package pool // the reference")},
		"stub/pool.go":          {Data: []byte("package pool")},
		"suite/adapter/main.go": {},
	})
	require.NoError(t, err)
	return kata
}

func begin(t *testing.T, s Session, kata grader.Kata) Opening {
	t.Helper()
	plan, err := s.Plan(kata, Request{})
	require.NoError(t, err)
	t.Cleanup(func() { plan.Close() })
	opening, err := plan.Start()
	require.NoError(t, err)
	return opening
}

func TestTwoKatasOfOneNameShareNothing(t *testing.T) {
	s, private := newSession(t), privatePool(t)
	writeCode(t, s)
	assert.True(t, begin(t, s, pool).KeptCode)
	opening := begin(t, s, private)
	assert.Equal(t, Opening{Round: opening.Round}, opening, "it has a lock, a history and a folder of its own")
	assert.FileExists(t, filepath.Join(s.Workspace.KataDir(private), "README.md"))
	assert.True(t, progressOf(t, s, private).Rounds[0].FromStub)
	assert.Len(t, progressOf(t, s, pool).Rounds, 1)
}

func TestAPrivateKatasFolderIsFilledOnlyOnce(t *testing.T) {
	s, private := newSession(t), privatePool(t)
	require.NoError(t, s.Workspace.AddIfNew(private))
	stub := s.Workspace.SolutionFile(private)
	require.NoError(t, os.Remove(stub))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(stub), "mine.go"), []byte("mine"), 0o666))
	assert.True(t, begin(t, s, private).KeptCode)
	assert.NoFileExists(t, stub)
}

func TestNoLessonIsSuggestedForAKataWithoutOne(t *testing.T) {
	s := newSession(t)
	require.NoError(t, s.FinishPrimer())
	all, err := s.Overview([]grader.Kata{privatePool(t)}, time.Now())
	require.NoError(t, err)
	assert.Equal(t, overview.Begin, all.Next.Action)
}
