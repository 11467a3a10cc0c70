package grader_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

// At a barrier that never fills, a right solution waits for ever, and shrinking easily leads there.
func TestACheckFindsWhatWouldMisleadACandidate(t *testing.T) {
	leaveToTestAll(t, "checks a kata twice")
	t.Parallel()
	problems := func(f folder) (all []string) {
		kata, err := grader.Open(fstest.MapFS(f))
		require.NoError(t, err)
		proof, err := kata.Check(t.Context(), grader.CheckOptions{})
		require.NoError(t, err)
		for _, claim := range proof.Claims {
			all = append(all, claim.Problems...)
		}
		return all
	}
	barrier := copyOf(t, "testdata/barrier")
	assert.Empty(t, problems(barrier))

	barrier.edit(t, suiteFile, "Generate: generate, Check: check, MayWait: true", "Check: check")
	barrier.edit(t, "stub/example_test.go", ".Wait(", ".Enter(")
	found := strings.Join(problems(barrier), "\n")
	assert.Contains(t, found, "even the reference breaks terminates")
	assert.Regexp(t, `example_test.go:\d+.*Enter undefined`, found)
}
