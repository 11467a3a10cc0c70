package engine

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/build"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/intake"
)

// buildSolution links a file of solutions/NAME against its suite.
func buildSolution(t testing.TB, solutions fs.FS, name, file string) *Program {
	t.Helper()
	katas, err := catalog.Load(solutions, os.DirFS("../../../../katas"))
	require.NoError(t, err)
	kata := katas[slices.IndexFunc(katas, func(k catalog.Kata) bool { return k.Name == name })]
	suite, err := build.Open(t.Context(), os.DirFS("../../.."), kata)
	require.NoError(t, err)
	require.NoError(t, suite.Prepare(t.Context(), func(string) {}))

	text, err := os.ReadFile("../../../../solutions/" + name + "/" + file)
	require.NoError(t, err)
	source, err := intake.FromBytes(name+".go", text, intake.Policy{Entry: kata.Entry})
	require.NoError(t, err)
	p, err := Build(t.Context(), suite, kata, source)
	require.NoError(t, err)
	t.Cleanup(p.Close)
	return p
}
