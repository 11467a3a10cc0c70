package markdown

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/katas"
)

func TestListsReflowUnderAHangingIndent(t *testing.T) {
	assert.Equal(t, "1. one two three\n   four\n   • five six\n     seven\n2. `eight`",
		RenderPlain("1. one\n   two three four\n   - five six seven\n2. `eight`\n", 16))
}

func TestATableKeepsItsNarrowColumnWhole(t *testing.T) {
	const table = "| rule | holds when |\n|---|---|\n| `keeps-busy` | A free slot goes to a waiting task. |\n"
	assert.Equal(t, strings.Join([]string{
		"rule          holds when",
		"──────────────────────────────",
		"`keeps-busy`  A free slot goes",
		"              to a waiting",
		"              task.",
	}, "\n"), RenderPlain(table, 30))
}

func TestCodeKeepsItsLines(t *testing.T) {
	got := Code("func f() {\n\tx := a < b && c // <b>\n\n}\n")
	assert.Equal(t, "  func f() {\n      x := a < b && c // <b>\n\n  }", ansi.Strip(got))
	assert.NotEqual(t, ansi.Strip(got), got, "it is coloured")
}

func TestALongLineOfCodeIsFoldedUnderItself(t *testing.T) {
	assert.Equal(t, "  if ok {\n      call(first,\n          second, third)\n  }",
		RenderPlain("```go\nif ok {\n\tcall(first, second, third)\n}\n```", 28))
}

func TestGoIsColouredByItsTokens(t *testing.T) {
	want := keywordStyle.Render("go") + " gopher(" + stringStyle.Render(`"// if"`) + ", " + numberStyle.Render("1") +
		") " + commentStyle.Render("// for")
	assert.Equal(t, want, highlight(`go gopher("// if", 1) // for`))
	for _, fragment := range []string{"x := `a\nlonger`", "/* open\n…", `"open`, "a → 'b"} {
		assert.Equal(t, fragment, ansi.Strip(highlight(fragment)))
	}
}

func TestInlineMarkup(t *testing.T) {
	assert.Equal(t, "## A `b`\n\nc d * & `&lt; e` docs https://go.dev <nil>",
		RenderPlain("## A `b`\n*c* **d** \\* &amp; `&lt;\ne` [docs](https://go.dev) <nil>", 80))
}

func TestAKatasTextCannotDriveTheTerminal(t *testing.T) {
	assert.NotContains(t, Render("\x1b]0;a\a &#27;]0;b\n\n```go\n\x1b]0;c\n```", 80), "\x1b]")
}

func TestEveryBriefFitsATerminalAndLosesNoLetter(t *testing.T) {
	const width = 78
	names, err := fs.Glob(katas.Markdown, "*/README.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	fence := regexp.MustCompile("(?m)^\\s*```.*$")
	letters := func(text string) map[rune]int {
		counts := map[rune]int{}
		for _, r := range text {
			if 'a' <= r && r <= 'z' || strings.ContainsRune("<&=", r) {
				counts[r]++
			}
		}
		return counts
	}
	for _, name := range names {
		source, err := katas.Markdown.ReadFile(name)
		require.NoError(t, err)
		drawn := ansi.Strip(Render(string(source), width))
		for line := range strings.SplitSeq(drawn, "\n") {
			assert.LessOrEqual(t, ansi.StringWidth(line), width, "%s: %s", name, line)
		}
		assert.Equal(t, letters(fence.ReplaceAllString(string(source), "")), letters(drawn), name)
	}
}
