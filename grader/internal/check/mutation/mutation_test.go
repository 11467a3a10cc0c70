package mutation

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const preamble = `package p
import "sync"
var (mu sync.Mutex; rw sync.RWMutex; n int; c, d chan int; a, b func())
func f() {
`

var checker = NewChecker(nil) // which finds the standard library

func mutantsOf(t *testing.T, body string) []Mutant {
	t.Helper()
	mutants, err := checker.Mutants([]byte(preamble + body + "\n}"))
	require.NoError(t, err)
	return mutants
}

// squeeze makes layout and semicolons not matter.
func squeeze(code string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(code, ";", " ")), " ")
}

func TestOperators(t *testing.T) {
	for _, tc := range []struct {
		name     string
		operator Operator
		body     string
		want     []string
	}{
		{"each statement", DropStatement, "a(); b()", []string{"b()", "a()"}},
		{"a last use stays as dead code", DropStatement, "x := n; c <- x", []string{"x := n; if false { c <- x }"}},
		{"clauses are not statements", DropStatement, "switch { case n == 0: a() }", []string{"", "switch { case n == 0: }"}},
		{"neighbours", Swap, "a(); b(); n++", []string{"b(); a(); n++", "a(); n++; b()"}},
		{"not before a definition", Swap, "x := n; c <- x", nil},
		{"not declarations or exits", Swap, "a(); var x int; c <- x; return", nil},
		{"with early exits", DropLock, "mu.Lock(); if n == 0 { mu.Unlock(); return }; n++; mu.Unlock()", []string{"if n == 0 { return }; n++"}},
		{"one section at a time", DropLock, "mu.Lock(); a(); mu.Unlock(); mu.Lock(); b(); mu.Unlock()",
			[]string{"a(); mu.Lock(); b(); mu.Unlock()", "mu.Lock(); a(); mu.Unlock(); b()"}},
		{"deferred, but not another goroutine's", DropLock, "rw.RLock(); defer rw.RUnlock(); go func() { rw.RUnlock() }()", []string{"go func() { rw.RUnlock() }()"}},
		{"with a pause inside", DropLock, "mu.Lock(); for n == 0 { mu.Unlock(); <-c; mu.Lock() }; mu.Unlock()", []string{"for n == 0 { <-c }"}},
		{"inside the section only", SplitLock, "mu.Lock(); a(); b(); mu.Unlock(); n++", []string{"mu.Lock(); a(); mu.Unlock(); mu.Lock(); b(); mu.Unlock(); n++"}},
		{"between check and act", SplitLock, "mu.Lock(); defer mu.Unlock(); if n == 0 { n++; return }",
			[]string{"mu.Lock(); defer mu.Unlock(); if n == 0 { mu.Unlock(); mu.Lock(); n++; return }"}},
		{"not where it is not held", SplitLock, "mu.Lock(); if n == 0 { mu.Unlock(); a(); return }; mu.Unlock()", nil},
		{"not in another goroutine", SplitLock, "mu.Lock(); go func() { a(); b() }(); mu.Unlock()", nil},
		{"each case", DropCase, "select { case <-c: a()\ndefault: }", []string{"select { default: }", "select { case <-c: a() }"}},
		{"a last use stays as dead code", DropCase, "x := c; select { case <-x: ; case <-d: }",
			[]string{"x := c; if false { select { case <-x: } }; select { case <-d: }", "x := c; select { case <-x: }"}},
		{"strict", Comparison, "_ = n < 1 || n > 2", []string{"_ = n <= 1 || n > 2", "_ = n < 1 || n >= 2"}},
		{"loose", Comparison, "_ = n <= 1 || n >= 2", []string{"_ = n < 1 || n >= 2", "_ = n <= 1 || n > 2"}},
		{"both ways", Constant, "n = 0x10", []string{"n = 17", "n = 15"}},
		{"below zero", Constant, "n = n-0", []string{"n = n-1", "n = n-(-1)"}},
		{"only what compiles", Constant, "n /= 1", []string{"n /= 2"}},
		{"not a buffer", Constant, "c = make(chan int, 1)", nil},
		{"unbuffered", Buffer, "c = make(chan int)", []string{"c = make(chan int, 1)"}},
		{"buffered", Buffer, "c = make(chan int, n)", []string{"c = make(chan int, 0)", "c = make(chan int, n+1)", "c = make(chan int, max(n-1, 0))"}},
		{"not a slice", Buffer, "_ = make([]int, n)", nil},
		{"a condition alone", ForToIf, "for n == 0 { a() }; for n = 1; n < 2; n++ { }", []string{"if n == 0 { a() }; for n = 1; n < 2; n++ { }"}},
	} {
		t.Run(string(tc.operator)+"/"+tc.name, func(t *testing.T) {
			var got, want []string
			for _, m := range mutantsOf(t, tc.body) {
				if m.Operator == tc.operator {
					got = append(got, squeeze(string(m.Text[len(preamble):len(m.Text)-1])))
				}
			}
			for _, body := range tc.want {
				want = append(want, squeeze(body))
			}
			assert.Equal(t, want, got)
		})
	}
}

func ids(mutants []Mutant) []string {
	var ids []string
	for _, m := range mutants {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestIDsAreDistinctAndSurviveOtherEdits(t *testing.T) {
	const body = "a()\nif n < 1 {\na()\n}"
	before := ids(mutantsOf(t, body))
	assert.Subset(t, before, []string{"f/drop/a", "f/drop/a.2", "f/compare/n-lt-1", "f/constant/up-if-n-1"})
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(before))), len(before))
	assert.Subset(t, ids(mutantsOf(t, "// A comment.\nb()\n"+body)), before)
}

func TestSampleIsEvenAndSeeded(t *testing.T) {
	mutants := mutantsOf(t, "a()\nb()\nn = 1\nn = 2\nn = 3\nc = make(chan int)")
	sample := Sample(mutants, 7, 1)
	counts := map[Operator]int{}
	for _, m := range sample {
		counts[m.Operator]++
	}
	assert.Equal(t, map[Operator]int{DropStatement: 2, Swap: 2, Constant: 2, Buffer: 1}, counts)
	assert.NotEqual(t, ids(sample), ids(Sample(mutants, 7, 2)))
	slices.Reverse(mutants)
	assert.Equal(t, ids(sample), ids(Sample(mutants, 7, 1)))
	assert.ElementsMatch(t, ids(mutants), ids(Sample(mutants, 1000, 1)))
}

func TestSourceThatDoesNotCompileIsAnError(t *testing.T) {
	_, err := checker.Mutants([]byte("package p\nvar x int = y"))
	assert.ErrorContains(t, err, "undefined: y")
}
