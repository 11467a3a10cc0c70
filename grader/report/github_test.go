package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

func TestGitHubAnnotatesEachCauseOnceOnItsLine(t *testing.T) {
	folder := with(passing("./katas/pool/"), ranTwice("once"), following("order", "once"))
	var heads []string
	for _, line := range linesOf(render(t, New(folder, failing("a,b:100%/pool.go"), invalid(".")), GitHub, Style{})) {
		head, _, _ := strings.Cut(strings.TrimPrefix(line, "::"), "::")
		heads = append(heads, head)
	}
	assert.Equal(t, []string{
		"error file=katas/pool/pool.go,line=12,title=pool%3A once",
		"notice file=katas/pool/pool.go,line=8,title=pool%3A once",
		"notice file=katas/pool/pool.go,title=pool%3A order",
		"FAIL  pool · ./katas/pool/",
		"error file=a%2Cb%3A100%25/pool.go,line=12,title=pool%3A keeps-busy",
		"warning file=a%2Cb%3A100%25/pool.go,title=pool%3A panic (stretch)",
		"warning file=a%2Cb%3A100%25/pool.go,title=pool%3A skipped no-races",
		"FAIL  pool · a,b:100%/pool.go",
		"error file=pool.go,line=8,title=pool%3A invalid",
		"INVALID  pool · .",
		"3 submissions: 2 fail, 1 invalid",
	}, heads)
}

func TestASolutionsTextIsNoWorkflowCommand(t *testing.T) {
	const forged = "%0A\r\n::add-mask::x\n##[error]x"
	check := idleSlot("limit")
	check.Message, check.Explanation.Output = forged, forged
	lines := linesOf(render(t, New(with(passing(forged), check)), GitHub, Style{}))
	require.Len(t, lines, 3)
	assert.Regexp(t, `^::error file=[^:,]*,line=12,title=[^:,]*::✗ limit  %250A.*%0A  smallest scenario`, lines[0])
	assert.NotRegexp(t, `^\s*::|##\[`, lines[1])
}

func jobSummary(t *testing.T, r Report) string {
	var b strings.Builder
	require.NoError(t, r.WriteJobSummary(&b))
	return b.String()
}

func TestAJobSummaryKeepsTextAsText(t *testing.T) {
	const forged = "</pre></code>\n\n# x\n\n```\n[a](b) **c** <img src=x> | https://example.com"
	result := with(passing(forged), idleSlot("limit"), ranTwice("once"))
	result.Message = forged
	var page strings.Builder
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	require.NoError(t, markdown.Convert([]byte(jobSummary(t, New(result, passing("b.go")))), &page))
	assert.NotRegexp(t, `<(h1|a|strong|img|p)\b`, page.String())
	assert.Regexp(t, `(?s)<h3>Inflight: 2 submissions: 1 pass, 1 fail</h3>.*breaks .*<pre>.*a ran twice.*</pre>`,
		page.String())
}

func TestAJobSummaryFitsItsLimit(t *testing.T) {
	long := unjudged("a.go", Invalid, strings.Repeat("a long cause\n", 3000))
	summary := jobSummary(t, New(slices.Repeat([]Result{long}, 30)...))
	assert.Less(t, len(summary), 1<<20)
	assert.Equal(t, 30, strings.Count(summary, "❌ invalid"))
	assert.Contains(t, summary, "this leaves out")
}
