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
	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/report"
	"example.com/inflight/katas"
	"example.com/inflight/solutions"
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

// checkable opens every built-in kata with its specimens.
func checkable(t *testing.T) (all []*check.Kata) {
	t.Helper()
	specs, err := catalog.Load(solutions.Files, katas.Markdown)
	require.NoError(t, err)
	for _, spec := range specs {
		kata, err := check.Open(os.DirFS("."), spec)
		require.NoError(t, err)
		all = append(all, kata)
	}
	return all
}

// make test grades each reference and one other specimen in gradedShare; make test-all grades them all.
const gradedShare = 40

// internals are what no report may show.
var internals = []string{"goroutine 1", "/tmp/", "inflight/grader", "_pause.A", "submission/", "%!"}

func TestSpecimens(t *testing.T) {
	t.Parallel()
	machine := grader.Inspect(t.Context())
	n := 0
	for _, kata := range checkable(t) {
		passes := passesOf(t, kata.Name, machine)
		for i, s := range kata.Specimens {
			n++
			sampled := i == 0 || n%gradedShare == 0
			t.Run(s.String(), func(t *testing.T) {
				if testing.Short() && i > 0 {
					t.Skip("-short grades only the references")
				}
				if !sampled && os.Getenv(regradeEnv) == "" {
					t.Skipf("one specimen in %d is graded; make test-all or kata check grades the rest", gradedShare)
				}
				t.Parallel()
				passes.skipIfPassed(t, s.Source)

				built := kata.Build(t.Context(), s)
				defer built.Close()
				attempt := built.Try(t.Context(), check.Effort{Seed: grader.DefaultSeed, Whole: true})
				text := render(t, attempt.Result)
				t.Log("\n" + text)
				require.Empty(t, attempt.Problem())
				if s.Breaks == "" {
					assert.GreaterOrEqual(t, attempt.Result.Runs, 1000)
				} else {
					broken := checkOf(t, attempt.Result, s.Breaks)
					walk, err := built.Program.Replay(t.Context(), broken.Replay)
					require.NoError(t, err)
					assert.True(t, walk.Broke, "its replay token must reproduce the failure")
					assertExplained(t, broken)
				}
				assertFairScore(t, s, attempt.Result)
				for _, noise := range internals {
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
	assert.NotEmpty(t, check.Explanation.Sites, "it must name the learner's line")
	assert.Equal(t, check.Explanation.Reruns, check.Explanation.Recurred, "it must come back in a new process")
}

func TestEveryRuleHasAWrongSpecimen(t *testing.T) {
	for _, kata := range checkable(t) {
		var right, wrong int
		var named []string
		for _, s := range kata.Specimens[1:] {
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

func TestStubsFail(t *testing.T) {
	if testing.Short() {
		t.Skip("grades every stub")
	}
	t.Parallel()
	machine := grader.Inspect(t.Context())
	for _, kata := range checkable(t) {
		t.Run(kata.Name, func(t *testing.T) {
			t.Parallel()
			passesOf(t, kata.Name, machine).skipIfPassed(t, nil) // the stub is among the kata's sources
			problem, err := kata.StubProblem(t.Context())
			require.NoError(t, err)
			assert.Empty(t, problem)
		})
	}
}

func TestAnUntouchedStubPointsAtTheFile(t *testing.T) {
	t.Parallel()
	kata, err := grader.Lookup("pool")
	require.NoError(t, err)
	stub, err := fs.ReadFile(kata.Stub, "pool.go")
	require.NoError(t, err)
	result := kata.Grade(t.Context(), grader.Submission{Path: "pool.go", Source: stub}, grader.Options{})
	require.Equal(t, report.Fail, result.Verdict, result.Message)
	assert.True(t, result.Untouched)
	assert.Contains(t, result.Message, "pool.go")
	assert.Len(t, result.Checks, len(kata.Rules))
}
