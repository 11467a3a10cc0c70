package lesson

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader"
)

const opens, closes = "<details>\n<summary>Answer</summary>\n\n", "\n\n</details>\n"

func TestParse(t *testing.T) {
	code := "```\n## not a heading\n</details>\n```"
	source := "# Title\n\n## One\n\nWhy?\n\n" + opens + code + closes + "\nMore.\n\n## Two\n\n### Deeper\n"
	want := Document{Title: "Title", Sections: []Section{
		{Title: "One", Parts: []Part{{Markdown: "Why?"}, {Markdown: code, Answer: true}, {Markdown: "More."}}},
		{Title: "Two", Parts: []Part{{Markdown: "### Deeper"}}},
	}}
	doc, err := parse([]byte(source))
	require.NoError(t, err)
	assert.Empty(t, cmp.Diff(want, doc))

	doc, err = parse([]byte(strings.ReplaceAll(source, "\n", "\r\n")))
	require.NoError(t, err, "a checkout may have CRLF line ends")
	assert.Equal(t, 1, doc.Sections[0].Answers())
}

func TestParseRefusesBrokenStructure(t *testing.T) {
	for source, want := range map[string]string{
		"## A\n\n" + opens + "x":           "never closed",
		"## A\n\n" + opens + "x\n\n## B\n": "line 8: <details> and </details> do not pair up",
		"## A\n\nx" + closes:               "do not pair up",
		"# T\n\nstray\n\n## A\n":           "before the first section",
	} {
		_, err := parse([]byte(source))
		assert.ErrorContains(t, err, want)
	}
}

func titles(sections []Section) []string {
	var all []string
	for _, section := range sections {
		all = append(all, section.Title)
	}
	return all
}

func forEachKata(t *testing.T, check func(t *testing.T, kata grader.Kata)) {
	for _, kata := range grader.Katas() {
		t.Run(kata.Name, func(t *testing.T) { check(t, kata) })
	}
}

func TestEveryLessonHasTheRequiredStructure(t *testing.T) {
	forEachKata(t, func(t *testing.T, kata grader.Kata) {
		doc, err := Load(kata)
		require.NoError(t, err)
		assert.NotEmpty(t, doc.Title)
		require.Equal(t, []string{
			"The problem", "The idea", "The textbook trap", "Predict first", "The 30-second answer",
			"Layer 1: the core idea", "Layer 2: underneath", "Layer 3: edge cases", "Layer 4: in production",
		}, titles(doc.Sections))
		for _, section := range doc.Sections {
			require.NotEmpty(t, section.Parts, section.Title)
			assert.False(t, section.Parts[0].Answer, "%s starts with an answer", section.Title)
			assert.NotRegexp(t, `</?(details|summary)>`, section.Markdown(),
				"%s has an answer that would show", section.Title)
		}
		assert.Equal(t, 1, doc.Sections[3].Answers(), "predictions")
		assert.Contains(t, []int{2, 3}, doc.Sections[4].Answers(), "follow-ups")
		for _, layer := range doc.Sections[5:] {
			require.GreaterOrEqual(t, len(layer.Parts), 2, layer.Title)
			end := layer.Parts[len(layer.Parts)-2:]
			assert.Contains(t, end[0].Markdown, "**Check:**", layer.Title)
			assert.True(t, end[1].Answer, "%s does not end in an answer", layer.Title)
		}
	})
}

func TestEveryKataHasThreeHints(t *testing.T) {
	forEachKata(t, func(t *testing.T, kata grader.Kata) {
		hints, err := LoadHints(kata)
		require.NoError(t, err)
		assert.Equal(t, []string{"Nudge", "Approach", "Outline"}, titles(hints))
		for _, hint := range hints {
			assert.NotEmpty(t, hint.Markdown(), hint.Title)
		}
	})
}

func TestEveryKataHasThreeRecallCardsThenOneFromMemory(t *testing.T) {
	forEachKata(t, func(t *testing.T, kata grader.Kata) {
		cards, err := Cards(kata)
		require.NoError(t, err)
		require.GreaterOrEqual(t, len(cards), 4)
		assert.Equal(t, len(cards)-1, slices.IndexFunc(cards, Card.StartsRound))
		seen := map[string]bool{}
		for _, card := range cards {
			assert.Regexp(t, `^[a-z0-9]+(-[a-z0-9]+)*$`, card.ID)
			assert.False(t, seen[card.ID], "two cards are called %s", card.ID)
			seen[card.ID] = true
		}
	})
}
