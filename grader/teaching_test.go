package grader_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/katas"
	"example.com/inflight/solutions"
)

func builtInSpecs(t *testing.T) []catalog.Kata {
	t.Helper()
	specs, err := catalog.Load(solutions.Files, katas.Markdown)
	require.NoError(t, err)
	require.NotEmpty(t, specs)
	return specs
}

// linesOfCode leaves out lines that are blank, or hold only a comment.
func linesOfCode(source []byte) int {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, source, nil, 0)
	lines := map[int]bool{}
	for pos, kind, _ := tokens.Scan(); kind != token.EOF; pos, kind, _ = tokens.Scan() {
		lines[file.Line(pos)] = true
	}
	return len(lines)
}

func TestLinesOfCode(t *testing.T) {
	assert.Equal(t, 2, linesOfCode([]byte("// one\npackage p\n\n/* two\nthree */\nvar url = \"//\" // four\n")))
}

func TestEveryKataLeavesTimeToWriteItsReference(t *testing.T) {
	const linesPerMinute, step = 4, 5
	for _, kata := range builtInSpecs(t) {
		reference, err := fs.ReadFile(kata.Files, kata.SolutionFile())
		require.NoError(t, err)
		assert.LessOrEqual(t, linesOfCode(reference), linesPerMinute*kata.Minutes,
			"%s: its reference is too long for %d minutes", kata.Name, kata.Minutes)
		assert.Zero(t, kata.Minutes%step, "%s: its minutes must be a multiple of %d", kata.Name, step)
	}
}

func TestEveryKataHasAPlaceInTheCourse(t *testing.T) {
	specs := builtInSpecs(t)
	slices.SortFunc(specs, func(a, b catalog.Kata) int { return a.Order - b.Order })
	var previous catalog.Kata
	var topics []string
	for _, kata := range specs {
		assert.NotEmpty(t, kata.Topic, "%s has no topic", kata.Name)
		assert.NotEmpty(t, kata.Level, "%s has no level", kata.Name)
		assert.Greater(t, kata.Order, previous.Order, "%s needs an order of its own, from 1 up", kata.Name)
		if kata.Topic != previous.Topic {
			assert.NotContains(t, topics, kata.Topic, "%s is apart from the rest of its topic", kata.Name)
			topics = append(topics, kata.Topic)
		}
		previous = kata
	}
}

func TestEveryRuleTeaches(t *testing.T) {
	for _, kata := range builtInSpecs(t) {
		for _, rule := range kata.Rules {
			assert.NotEmpty(t, rule.Mistake, "%s: %s has no mistake", kata.Name, rule.Name)
			assert.NotEmpty(t, rule.Ask, "%s: %s has no ask", kata.Name, rule.Name)
			assert.NotEmpty(t, rule.Answer, "%s: %s has no answer", kata.Name, rule.Name)
			assert.NotEmpty(t, rule.Hint, "%s: %s has no hint", kata.Name, rule.Name)
		}
	}
}
