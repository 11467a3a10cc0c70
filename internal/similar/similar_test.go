package similar

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/similar/disguise"
)

func submission(name string, texts ...string) report.Result {
	result := report.Result{Submission: name}
	for i, text := range texts {
		result.Files = append(result.Files, report.File{Name: fmt.Sprint(i, ".go"), Text: text})
	}
	return result
}

func sources(t testing.TB, name string) (report.File, []Published) {
	kata, err := grader.Lookup(name)
	require.NoError(t, err)
	stub, published, err := Sources(kata)
	require.NoError(t, err)
	return stub, published
}

func disguised(t testing.TB, source string, seed uint64) string {
	hidden, err := disguise.Copy(source, rand.New(rand.NewPCG(seed, 0)))
	require.NoError(t, err)
	return hidden
}

func shares(result report.Result) (all []string) {
	for _, m := range result.Similar {
		all = append(all, fmt.Sprint(m.Submission, m.Solution, " ", m.Share))
	}
	return all
}

func TestADisguisedCopyOfAnyPublishedSolutionIsFound(t *testing.T) {
	for _, kata := range grader.Katas() {
		stub, published := sources(t, kata.Name)
		given := fingerprintOf([]report.File{stub})
		for _, p := range published {
			results := []report.Result{submission("copy", disguised(t, p.File.Text, 1))}
			Mark(results, stub, []Published{p})
			if read(report.Match{Files: []report.File{p.File}}, given).size < leastSize {
				assert.Empty(t, results[0].Similar, "%s, %s is too short to tell", kata.Name, p.Name)
			} else if assert.Len(t, results[0].Similar, 1, "%s, %s", kata.Name, p.Name) {
				assert.GreaterOrEqual(t, results[0].Similar[0].Share, 95, "%s, %s", kata.Name, p.Name)
			}
		}
	}
}

func TestADisguiseStillCompilesAndKeepsNoLine(t *testing.T) {
	_, published := sources(t, "queue")
	hidden, positions := disguised(t, published[0].File.Text, 1), token.NewFileSet()
	tree, err := parser.ParseFile(positions, "", hidden, 0)
	require.NoError(t, err)
	_, err = (&types.Config{Importer: importer.Default()}).Check("queue", positions, []*ast.File{tree}, nil)
	require.NoError(t, err)
	assert.NotRegexp(t, `\b(mu|ctx|limit)\b ?[.,)]|//`, hidden)
}

func TestWaysOfWritingOneThingHaveOneFingerprint(t *testing.T) {
	marks := func(texts ...string) (all []mark) {
		for _, m := range fingerprintOf(submission("", texts...).Files) {
			all = append(all, mark{shape: m.shape, clues: m.clues})
		}
		return all
	}
	const plain = `package a
import "sync"
type T struct { mu sync.Mutex; n, most int }
func (t *T) add(by, n int) bool {
	t.mu.Lock()
	sum := by + n
	if ok := t.most > sum; ok { t.n++ }
	return check(&T{n: n, most: 1})
}
func check(t *T) bool { return t == nil }`
	const helper = "package b\r\nfunc Valid(x *Counter) bool { return (nil == x) }"
	assert.ElementsMatch(t, marks(plain), marks(helper, `package b
import s "sync"
func (c *Counter) Raise(i int, j int) bool {
	var total = j + i
	c.Guard.Lock()
	fits := total < c.Max
	if fits {
		c.Count += 1
	}
	return Valid(&Counter{Max: 1, Count: j})
}
type Counter struct { Max int; Count int; Guard s.Mutex }`))
	changes := map[string]string{"Lock": "Unlock", "t.n++": "t.most++", " > ": " >= ", "most: 1": "most: 2"}
	for old, other := range changes {
		assert.NotSubset(t, marks(plain), marks(strings.Replace(plain, old, other, 1)), other)
	}
}

func TestDifferentDesignsDoNotMatch(t *testing.T) {
	stub, published := sources(t, "queue")
	var results []report.Result
	for _, name := range []string{"buffered_channel", "cond_broadcast", "on_demand_workers", "weighted_semaphore"} {
		source, err := os.ReadFile("../../solutions/queue/testdata/right/" + name + ".go")
		require.NoError(t, err)
		results = append(results, submission(name, string(source)))
	}
	Mark(results, stub, published[:1])
	for _, result := range results {
		assert.Empty(t, shares(result), result.Submission)
	}
}

func TestTheStubsCodeIsLeftOut(t *testing.T) {
	_, published := sources(t, "queue")
	given := published[0].File
	for stub, want := range map[report.File][]string{given: nil, {}: {"bo 100"}} {
		results := []report.Result{submission("ann", given.Text), submission("bo", disguised(t, given.Text, 1))}
		Mark(results, stub, nil)
		assert.Equal(t, want, shares(results[0]))
	}
}

func TestPassagesPairTheLinesThatMatch(t *testing.T) {
	stub, published := sources(t, "pool")
	original := published[0].File.Text
	head, helper, _ := strings.Cut(original, "\n// call ")
	results := []report.Result{
		submission("ann", original),
		submission("bo", "package p\nimport \"fmt\"\nimport \"context\"\n// "+helper, "\n\n"+head),
	}
	Mark(results, stub, nil)
	require.Equal(t, []string{"bo 100"}, shares(results[0]))
	quote := func(files []report.File, lines report.Lines) []string {
		return strings.Split(files[lines.File[0]-'0'].Text, "\n")[lines.From-1 : lines.To]
	}
	match := results[0].Similar[0]
	require.Len(t, match.Passages, 2, "one in each file")
	for _, p := range match.Passages {
		assert.Equal(t, quote(results[0].Files, p.Own), quote(match.Files, p.Other))
	}
}

func TestACrowdOfCopiesIsCountedAndThePublishedSourceComesFirst(t *testing.T) {
	stub, published := sources(t, "pool")
	var results []report.Result
	for i := range 9 {
		results = append(results, submission(fmt.Sprint("c", i), published[0].File.Text))
	}
	Mark(results, stub, published[:1])
	assert.Equal(t, []string{"reference 100", "c0 100", "c1 100", "c3 100", "c4 100", "c5 100"}, shares(results[2]))
	assert.Equal(t, 3, results[2].MoreSimilar)
}

func TestCodeThatDoesNotCompileIsComparedAsFarAsItGoes(t *testing.T) {
	stub, published := sources(t, "pool")
	original := published[0].File.Text
	results := []report.Result{
		submission("unclosed", strings.TrimSuffix(original, "}\n")), submission("none"), submission("prose", "Hello."),
		submission("doubling", "package p\ntype T "+strings.Repeat("func(a, b ", 200)+"int"+strings.Repeat(")", 200)),
		submission("long", "package p\nfunc f() {"+strings.Repeat("x++\n", 1<<18)+"}"),
	}
	Mark(results, stub, published[:1])
	assert.Equal(t, []string{"reference 100"}, shares(results[0]))
	for _, result := range results[1:] {
		assert.Empty(t, result.Similar, result.Submission)
	}
	for cut := range original {
		damaged := submission("", original[:cut]+original[min(cut+3, len(original)):])
		assert.NotPanics(t, func() { fingerprintOf(damaged.Files) })
	}
}

// BenchmarkPile is the worst case: the longest kata, and everybody has copied.
func BenchmarkPile(b *testing.B) {
	stub, published := sources(b, "apiclient")
	for _, n := range []int{30, 300} {
		var pile []report.Result
		for i := range n {
			hidden := disguised(b, published[i%len(published)].File.Text, uint64(i))
			pile = append(pile, submission(fmt.Sprint(i), hidden))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Mark(append([]report.Result{}, pile...), stub, published)
			}
		})
	}
}
