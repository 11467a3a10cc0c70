package grader_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/internal/specimen"
	"example.com/inflight/grader/report"
)

func render(t *testing.T, result report.Result) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, report.New(result).Write(&text, report.Text, report.Style{}))
	return text.String()
}

func checkOf(t *testing.T, result report.Result, rule string) report.Check {
	t.Helper()
	i := slices.IndexFunc(result.Checks, func(c report.Check) bool { return c.Rule == rule })
	require.GreaterOrEqual(t, i, 0, "no check of %s", rule)
	return result.Checks[i]
}

func specimensOf(t *testing.T, kata grader.Kata) []specimen.Specimen {
	t.Helper()
	specimens, err := specimen.Load("../solutions", kata.Name)
	require.NoError(t, err)
	return specimens
}

func TestSpecimens(t *testing.T) {
	t.Parallel()
	machine := grader.Inspect(t.Context())
	for _, kata := range grader.Katas() {
		passes := passesOf(t, kata.Name, machine)
		for _, s := range specimensOf(t, kata) {
			t.Run(kata.Name+"/"+s.Name, func(t *testing.T) {
				if testing.Short() && s.Name != "reference" {
					t.Skip("-short grades only the references")
				}
				t.Parallel()
				source, err := os.ReadFile(s.Path)
				require.NoError(t, err)
				passes.skipIfPassed(t, source)

				strict := s.Name == "reference" || slices.Contains(kata.Rules, grader.Rule{Name: s.Breaks})
				sub := grader.Submission{Kata: kata.Name, Path: s.Path, Source: source}
				result := grader.Grade(t.Context(), sub, grader.Options{Seed: grader.DefaultSeed, Strict: strict})
				text := render(t, result)
				t.Log("\n" + text)
				require.Empty(t, s.Misjudged(result.Checks))
				if s.Breaks == "" {
					require.Equal(t, report.Pass, result.Verdict)
					assert.GreaterOrEqual(t, result.Runs, 1000)
					return
				}
				require.Equal(t, report.Fail, result.Verdict)
				assertExplained(t, checkOf(t, result, s.Breaks))
				for _, noise := range []string{"goroutine 1", "/tmp/", "inflight/grader", "_pause", "submission/", "%!"} {
					assert.NotContains(t, text, noise)
				}
			})
		}
	}
}

func assertExplained(t *testing.T, check report.Check) {
	t.Helper()
	require.NotNil(t, check.Explanation)
	assert.NotEmpty(t, check.Message)
	assert.NotEmpty(t, check.Explanation.Scenario)
	assert.NotEmpty(t, check.Explanation.Hint)
	if check.Rule == "no-races" || check.Rule == "terminates" || strings.Contains(check.Message, "still alive") {
		assert.NotEmpty(t, check.Explanation.Sites, "it must name the learner's line")
	}
}

func TestEveryRuleHasAWrongSpecimen(t *testing.T) {
	for _, kata := range grader.Katas() {
		var right, wrong int
		var named []string
		for _, s := range specimensOf(t, kata)[1:] {
			if s.Breaks == "" {
				right++
			} else {
				wrong, named = wrong+1, append(named, s.Breaks)
			}
		}
		assert.GreaterOrEqual(t, right, 4, kata.Name)
		assert.GreaterOrEqual(t, wrong, 8, kata.Name)
		for _, rule := range kata.Rules {
			assert.Contains(t, named, rule.Name, kata.Name)
		}
	}
}

func TestStubsFailAndPointAtTheFile(t *testing.T) {
	if testing.Short() {
		t.Skip("grades every stub")
	}
	t.Parallel()
	machine := grader.Inspect(t.Context())
	for _, kata := range grader.Katas() {
		t.Run(kata.Name, func(t *testing.T) {
			t.Parallel()
			file := kata.Name + ".go"
			stub, err := fs.ReadFile(kata.Stub, file)
			require.NoError(t, err)
			passesOf(t, kata.Name, machine).skipIfPassed(t, stub)

			sub := grader.Submission{Kata: kata.Name, Path: file, Source: stub}
			result := grader.Grade(t.Context(), sub, grader.Options{})
			require.Equal(t, report.Fail, result.Verdict, result.Message)
			assert.True(t, result.Untouched)
			assert.Contains(t, result.Message, file)
			assert.Len(t, result.Checks, len(kata.Rules))
		})
	}
}
