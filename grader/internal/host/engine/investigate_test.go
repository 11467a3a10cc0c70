package engine

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/inflight/grader/internal/wire"
)

func TestShrinkingKeepsTheSameRuleFailing(t *testing.T) {
	if testing.Short() {
		t.Skip("shrinks real failures")
	}
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "5"))
	for _, wrong := range []struct{ kata, file, rule string }{
		{"pool", "one_too_many.go", "limit"},
		{"pool", "fixed_chunks.go", "keeps-busy"},
		{"pool", "siblings_not_cancelled.go", "fail-fast"},
	} {
		t.Run(wrong.rule, func(t *testing.T) {
			p := buildSolution(t, os.DirFS("../../../../solutions"), wrong.kata, "testdata/wrong/"+wrong.file)
			rapid.Check(t, func(t *rapid.T) {
				// Generated scenarios are the largest, so they have the furthest to shrink.
				found := evidence{}
				for seed := rapid.IntRange(0, 1<<20).Draw(t, "seed"); !found.recurred; seed++ {
					trial := wire.Trial{Case: wire.Case{Source: wire.Generated, Index: seed}}
					var err error
					found, err = p.confirm(t.Context(), finding{Finding: wire.Finding{Rule: wrong.rule, Trial: &trial}})
					require.NoError(t, err)
				}
				shrunk, err := p.investigate(t.Context(), found.finding, shrinkSteps)
				require.NoError(t, err)
				require.True(t, shrunk.recurred)
				require.Equal(t, wrong.rule, shrunk.Rule)
				require.Regexp(t, `^limit [1-3], [1-4] tasks`, shrunk.Scene.Scenario)
			})
		})
	}
}
