package grader_test

import (
	"go/scanner"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/teaching"
)

func TestEveryKataHasHuntsFromPlainToSubtle(t *testing.T) {
	for _, kata := range grader.Katas() {
		hunts, err := kata.Hunts()
		require.NoError(t, err)
		assert.GreaterOrEqual(t, len(hunts), 6, kata.Name)
		var levels []teaching.Subtlety
		for _, hunt := range hunts {
			levels = append(levels, hunt.Level)
		}
		assert.Equal(t, teaching.Subtleties, slices.Compact(levels), kata.Name)
	}
}

var (
	word     = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	telltale = regexp.MustCompile(
		`^(bug|bugs|buggy|racy|race|races|leak\w*|stale|forg[eo]t\w*|wrong\w*|broken|unsafe|naive\w*|unguarded|` +
			`deadlock\w*|oops|todo|fixme|xxx|hack|mistake\w*|flaw\w*|faulty)$`)
)

// wordsIn splits a file's identifiers and strings into lower-case words, and counts its comments.
func wordsIn(source []byte) (words []string, comments int) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	for {
		switch _, kind, text := s.Scan(); kind {
		case token.EOF:
			return words, comments
		case token.COMMENT:
			comments++
		case token.IDENT, token.STRING:
			for _, w := range word.FindAllString(text, -1) {
				words = append(words, strings.ToLower(w))
			}
		}
	}
}

func TestNoHuntGivesItsBugAway(t *testing.T) {
	for _, kata := range checkable(t) {
		// A word that right solutions use too, such as a hedge's race, tells nothing.
		var innocent []string
		for _, s := range kata.Specimens {
			if words, _ := wordsIn(s.Source); s.Breaks == "" {
				innocent = append(innocent, words...)
			}
		}
		hunts, err := specimen.Hunts(kata.Kata)
		require.NoError(t, err)
		for _, hunt := range hunts {
			words, comments := wordsIn(hunt.Source)
			assert.Zero(t, comments, hunt.Path)
			for _, w := range words {
				tells := telltale.MatchString(w) && !slices.Contains(innocent, w)
				assert.False(t, tells, "%s says %q", hunt.Path, w)
			}
			if strings.Contains(hunt.Name, "_") {
				assert.NotContains(t, strings.Join(words, "_"), hunt.Name, "%s spells out its name", hunt.Path)
			}
			assert.Regexp(t, `^[0-9a-f]{8}$`, hunt.ID, "the history holds it")
		}
	}
}

func TestAHuntsFixIsAPatchToTheFileThatIsShown(t *testing.T) {
	for _, kata := range checkable(t) {
		hunts, err := specimen.Hunts(kata.Kata)
		require.NoError(t, err)
		for _, hunt := range hunts {
			patches, _, err := gitdiff.Parse(strings.NewReader(hunt.Fix))
			require.NoError(t, err, hunt.Path)
			require.Len(t, patches, 1, hunt.Path)
			assert.Equal(t, "b/"+kata.SolutionFile(), patches[0].NewName)
			var fixed strings.Builder
			require.NoError(t, gitdiff.Apply(&fixed, strings.NewReader(string(hunt.Source)), patches[0]), hunt.Path)
			assert.Equal(t, string(hunt.Fixed), fixed.String(), hunt.Path)
		}
	}
}

func TestEveryHuntsFixPasses(t *testing.T) {
	if testing.Short() {
		t.Skip("grades the fixes")
	}
	t.Parallel()
	machine, n := grader.Inspect(t.Context()), 0
	for _, kata := range checkable(t) {
		passes := passesOf(t, kata.Name, machine)
		hunts, err := specimen.Hunts(kata.Kata)
		require.NoError(t, err)
		for _, hunt := range hunts {
			n++
			sampled := n%gradedShare == 0
			t.Run(kata.Name+"/"+hunt.Name, func(t *testing.T) {
				if !sampled && os.Getenv(regradeEnv) == "" {
					t.Skipf("one fix in %d is graded; make test-all or kata check grades the rest", gradedShare)
				}
				t.Parallel()
				passes.skipIfPassed(t, append([]byte(hunt.Breaks), hunt.Fixed...))
				assert.Empty(t, kata.HuntProblem(t.Context(), hunt))
			})
		}
	}
}

func TestARequiredStretchRuleDecides(t *testing.T) {
	if testing.Short() {
		t.Skip("grades a specimen")
	}
	t.Parallel()
	pool, err := grader.Lookup("pool")
	require.NoError(t, err)
	sub := grader.Submission{Path: "../solutions/pool/testdata/wrong/panic_swallowed.go"}
	result := pool.Require("panic").Grade(t.Context(), sub, grader.Options{Seed: grader.DefaultSeed})
	assert.Equal(t, report.Fail, result.Verdict)
	assert.NotNil(t, checkOf(t, result, "panic").Explanation)
	assert.True(t, pool.Teaching().Rule("panic").Stretch, "the kata itself is unchanged")
}
