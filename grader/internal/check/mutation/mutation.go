// Package mutation makes small mechanical changes to a solution, and keeps those that compile.
package mutation

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Operator is a kind of change.
type Operator string

// The operators.
const (
	DropStatement Operator = "drop"
	DropLock      Operator = "drop-lock"
	DropCase      Operator = "drop-case"
	Swap          Operator = "swap"
	Comparison    Operator = "compare"
	Constant      Operator = "constant"
	Buffer        Operator = "buffer"
	SplitLock     Operator = "split-lock"
	ForToIf       Operator = "for-to-if"
)

// Mutant is a solution with one change.
type Mutant struct {
	// ID is FUNCTION/OPERATOR/WORDS. It holds no position, so edits elsewhere leave it
	// alone. Changes that would share an ID are numbered in source order.
	ID       string
	Operator Operator
	Text     []byte
}

// edit replaces the source from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

type change struct {
	operator Operator
	about    string // the code that names it
	// ways holds the edits that make the change; the first way that compiles is used.
	ways [][]edit
}

// file is a checked source, and the changes found in it so far.
type file struct {
	text    []byte
	lines   *token.File
	tree    *ast.File
	info    *types.Info
	changes []change
}

// Mutants lists the distinct mutants of a one-file package that compile.
func (c *Checker) Mutants(text []byte) ([]Mutant, error) {
	f, err := c.check(text)
	if err != nil {
		return nil, err
	}
	var mutants []Mutant
	uses := map[string]int{}
	seen := map[string]bool{string(text): true}
	for _, decl := range f.tree.Decls {
		f.changes = nil
		ast.Inspect(decl, f.visit)
		slices.SortStableFunc(f.changes, func(a, b change) int {
			return cmp.Compare(a.ways[0][0].from, b.ways[0][0].from)
		})
		for _, change := range f.changes {
			id := scope(decl) + "/" + string(change.operator) + "/" + slug(change.about)
			if uses[id]++; uses[id] > 1 {
				id = fmt.Sprintf("%s.%d", id, uses[id])
			}
			if mutated := c.firstThatCompiles(f, change.ways); mutated != nil && !seen[string(mutated)] {
				seen[string(mutated)] = true
				mutants = append(mutants, Mutant{ID: id, Operator: change.operator, Text: mutated})
			}
		}
	}
	return mutants, nil
}

func (c *Checker) firstThatCompiles(f *file, ways [][]edit) []byte {
	for _, edits := range ways {
		text := f.apply(edits)
		if _, err := c.check(text); err == nil {
			return text
		}
	}
	return nil
}

func (f *file) add(operator Operator, about string, ways ...[]edit) {
	f.changes = append(f.changes, change{operator, about, ways})
}

func (f *file) between(from, to token.Pos) string {
	return string(f.text[f.lines.Offset(from):f.lines.Offset(to)])
}

func (f *file) source(node ast.Node) string { return f.between(node.Pos(), node.End()) }

// head is a node's first line.
func (f *file) head(node ast.Node) string {
	line, _, _ := strings.Cut(f.source(node), "\n")
	return line
}

// apply makes edits, which are in source order.
func (f *file) apply(edits []edit) []byte {
	text := slices.Clone(f.text)
	for _, e := range slices.Backward(edits) {
		text = slices.Replace(text, f.lines.Offset(e.from), f.lines.Offset(e.to), []byte(e.text)...)
	}
	return text
}

func replace(node ast.Node, text string) []edit { return []edit{{node.Pos(), node.End(), text}} }

func scope(decl ast.Decl) string {
	function, ok := decl.(*ast.FuncDecl)
	switch {
	case !ok:
		return "package"
	case function.Recv == nil:
		return function.Name.Name
	}
	return word.FindString(types.ExprString(function.Recv.List[0].Type)) + "." + function.Name.Name
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// slug needs no quoting in a shell.
func slug(code string) string {
	const maxWords = 8
	return strings.Join(word.FindAllString(code, maxWords), "-")
}

// Sample takes up to n mutants, one from each operator in turn. A mutant's rank
// depends on its ID and the seed alone, so an edit disturbs the sample little.
func Sample(mutants []Mutant, n int, seed uint64) []Mutant {
	rank := func(name string) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, seed, name))) }
	queues := map[Operator][]Mutant{}
	byRank := func(a, b Mutant) int { return cmp.Compare(rank(a.ID), rank(b.ID)) }
	for _, m := range slices.SortedFunc(slices.Values(mutants), byRank) {
		queues[m.Operator] = append(queues[m.Operator], m)
	}
	operators := slices.SortedFunc(maps.Keys(queues), func(a, b Operator) int {
		return cmp.Compare(rank(string(a)), rank(string(b)))
	})
	var sample []Mutant
	for turn := 0; len(sample) < min(n, len(mutants)); turn++ {
		for _, operator := range operators {
			if turn < len(queues[operator]) && len(sample) < n {
				sample = append(sample, queues[operator][turn])
			}
		}
	}
	return sample
}
