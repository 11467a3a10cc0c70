package grader_test

import (
	"go/version"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// go127 holds what Go 1.27 added, as edits to the pool's reference.
var go127 = []struct {
	name    string
	edits   []string
	refusal string // what an older Go says
}{
	{
		name: "generic method",
		edits: []string{"func Run[", `type box struct{}
func (box) Apply[U any](f func() U) U { defer func() {}(); return f() }
func (*box) Keep[U any, S ~[]U](s S) S { return s }
func init() { box{}.Apply(func() []int { return new(box).Keep([]int{1}) }) }
func Run[`},
		refusal: "a method with type parameters needs Go 1.27 or later",
	},
	{
		name:    "standard package",
		edits:   []string{`"context"`, `"context"; "uuid"`, "func Run[", "func init() { uuid.New() }\nfunc Run["},
		refusal: `it imports "uuid", and go1.26`,
	},
	{
		name: "promoted field in a literal",
		edits: []string{"func Run[", `type inner struct{ n int }
type outer struct{ inner }
func init() { _ = outer{n: 1} }
func Run[`},
		refusal: "unknown field n",
	},
}

// hasGo127 asks the grader, whose toolchain need not be the one that built this test.
func hasGo127(t *testing.T) bool {
	release, _, _ := strings.Cut(grader.Inspect(t.Context()).GoVersion, " ")
	return version.Compare(release, "go1.27") >= 0
}

func TestGo127CodePasses(t *testing.T) {
	if !hasGo127(t) {
		t.Skip("needs GOTOOLCHAIN=go1.27.3, or a later Go")
	}
	t.Parallel()
	for _, feature := range go127 {
		t.Run(feature.name, func(t *testing.T) {
			result := grader.Grade(t.Context(), editedPool(t, "pool.go", feature.edits...), grader.Options{})
			assert.Equal(t, report.Pass, result.Verdict, render(t, result))
		})
	}
}

func TestGo127CodeIsInvalidOnAnOlderGo(t *testing.T) {
	if hasGo127(t) {
		t.Skip("needs Go 1.26")
	}
	t.Parallel()
	for _, feature := range go127 {
		t.Run(feature.name, func(t *testing.T) {
			result := grader.Grade(t.Context(), editedPool(t, "pool.go", feature.edits...), grader.Options{})
			require.Equal(t, report.Invalid, result.Verdict, result.Message)
			assert.Contains(t, result.Message, feature.refusal)
			assert.NotEmpty(t, result.Sites)
		})
	}
}

func TestOnlyTheToolchainsStandardPackagesMayBeImported(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"myapp/util", "all", "cmd/go", "container"} {
		sub := grader.Submission{Kata: "pool", Path: "a.go", Source: []byte("package pool\nimport _ \"" + path + "\"")}
		result := grader.Grade(t.Context(), sub, grader.Options{})
		require.Equal(t, report.Invalid, result.Verdict, result.Message)
		assert.Contains(t, result.Message, "no such standard package")
		assert.Equal(t, []report.Site{{File: "a.go", Line: 2}}, result.Sites)
	}
}
