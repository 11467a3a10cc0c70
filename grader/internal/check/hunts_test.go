package check

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/check/specimen"
)

const (
	huntFile  = "testdata/hunts/a.patch"
	goodPatch = "Level: plain\nWhy: One too many.\n--- a/a.go\n+++ b/a.go\n@@ -3 +3 @@\n-const n = 2\n+const n = 1\n"
)

func kataWithHunt(patch string) *Kata {
	kata := kataWith(huntFile, patch)
	wrong := "// Breaks: limit\npackage gate\nconst n = 2\n"
	kata.Files.(fstest.MapFS)["testdata/wrong/a.go"] = &fstest.MapFile{Data: []byte(wrong)}
	return kata
}

func TestAFaultyHuntIsNamedWithItsFault(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{"plain", "easy", `a.patch:1: it needs a line "Level: LEVEL"`},
		{"Why:", "Because:", `it needs a line "Why: ..."`},
		{"Why:", "Mistake: typo\nWhy:", `a.patch:2: "typo" is not a kind of mistake`},
		{"-const n = 2", "-const n = 3", "it does not apply to testdata/wrong/a.go"},
		{"+const n = 1", "+const n = (", "the patched file is not Go"},
		{"-3 +3", "-3,9 +3", "it is not a unified diff"},
		{goodPatch, "", "it must hold a diff -u of one file"},
	} {
		_, err := specimen.Hunts(kataWithHunt(strings.Replace(goodPatch, tc.old, tc.new, 1)).Kata)
		assert.ErrorContains(t, err, tc.want)
	}
	_, err := specimen.Hunts(kataWith(huntFile, goodPatch).Kata)
	assert.ErrorContains(t, err, "there is no testdata/wrong/a.go")
}

func TestAHuntsFixMustBeSmall(t *testing.T) {
	kata := kataWithHunt(strings.Replace(goodPatch, "+3 ", "+3,12 ", 1) + strings.Repeat("+var _ int\n", 11))
	hunts, err := specimen.Hunts(kata.Kata)
	require.NoError(t, err)
	assert.Contains(t, kata.HuntProblem(t.Context(), hunts[0]), "adds and removes 13 lines")
}
