package report

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/internal/plain"
)

func TestHTMLInABrowser(t *testing.T) {
	browser := startBrowser(t)
	const names = ".matrix tbody th"

	testLinks(t, browser)
	testSmallScreensAndPaper(t, browser)
	testCommandsAndCharts(t, browser)

	t.Run("sorts by keyboard", func(t *testing.T) {
		page := openReport(t, browser, mixed())
		page.focus(".matrix thead button")
		page.press(kb.Enter)
		assert.Equal(t, []string{"c2.zip", "c3", "c9.go", "c10.go", "zoë.go"}, page.visible(names))
		page.press(kb.Enter)
		assert.Equal(t, []string{"zoë.go", "c10.go", "c9.go", "c3", "c2.zip"}, page.visible(names))
		page.press(kb.Tab + kb.Enter)
		assert.Equal(t, []string{"pass", "fail", "fail", "invalid", "error"}, page.visible(".matrix .verdict"))
		page.press(kb.Tab + kb.Tab + kb.Tab + kb.Enter)
		assert.Equal(t, []string{"limit"}, page.visible("[aria-sort=ascending]"))
		assert.Equal(t, []string{"c9.go", "zoë.go", "c10.go", "c2.zip", "c3"}, page.visible(names))
		assert.Equal(t, page.visible(names), page.visible("summary h2"))
	})

	t.Run("opens a candidate and steps through a failure by keyboard", func(t *testing.T) {
		page := openReport(t, browser, mixed())
		assert.Empty(t, page.visible(".failure"))
		page.focus(`.matrix a[href="#round2/c10.go"]`)
		page.press(kb.Enter)
		assert.Equal(t, []string{"c10.go"}, page.visible("summary:focus h2"))
		assert.Equal(t, []string{"10ms b ends"}, page.visible(".now.at-fault p"), "it opens on the fault")
		cursor := func() string {
			return eval[string](page, `document.querySelector("[open] .cursor").getAttribute("x1")`)
		}
		assert.Equal(t, "10%", cursor())

		page.press(kb.Tab + kb.Tab + kb.Enter)
		assert.Equal(t, []string{"0ms b starts", "running a, b", "waiting c"}, page.visible(".now > *"))
		page.press(kb.Tab + kb.ArrowRight + kb.ArrowRight)
		assert.Equal(t, "80%", cursor())
		page.press(kb.Tab + kb.Enter + kb.Enter)
		assert.Equal(t, []string{"step 5 of 5"}, page.visible(".position"))

		page.press(kb.Tab + kb.Enter)
		assert.Equal(t, []string{"            next.Add(1)", "keeps-busy: paused here"}, page.visible(".source .faulty:focus > *"))
		assert.Equal(t, []string{"What should wake the next job?", "Where does a panic land?"}, page.visible(".questions dd"))
		assert.Equal(t, []string{"kata grade pool round2/c10.go --seed 1"}, page.visible(".command"))
		page.press(kb.Tab + kb.Tab + kb.Enter)
		assert.Equal(t, []string{"c10.go"}, page.visible(".matrix a:focus"))
	})

	t.Run("follows the colour scheme, and prints everything on white", func(t *testing.T) {
		page := openReport(t, browser, mixed())
		background := func() string { return eval[string](page, "getComputedStyle(document.body).backgroundColor") }
		page.run(`document.getElementById("round2/c10.go").open = document.getElementById("round2/c2.zip").open = true`)
		page.do(chromedp.EmulateViewport(1200, 3000))
		page.emulate("screen", "light")
		assert.Equal(t, "rgb(255, 255, 255)", background())
		page.save("light.png", chromedp.FullScreenshot(100))
		page.emulate("screen", "dark")
		assert.Equal(t, "rgb(18, 22, 28)", background())
		page.save("dark.png", chromedp.FullScreenshot(100))

		page.emulate("print", "dark")
		assert.Equal(t, "rgb(255, 255, 255)", background())
		assert.Len(t, page.visible(".source"), 5)
		assert.Len(t, page.visible(".steps li"), 15)
		assert.Empty(t, page.visible(".stepper, .tools input"))
		page.save("print.pdf", chromedp.PrintToPDF())
	})

	t.Run("draws an interleaving, and folds what follows from it", func(t *testing.T) {
		page := openReport(t, browser, New(with(passing("a.go"), ranTwice("once"), following("order", "once"))))
		heads := []string{"time", "line", "Run", "go at line 10", "go at line 10 (2nd)"}
		assert.Equal(t, heads, page.visible(".interleaving th"))
		assert.Equal(t, []string{"✗ a starts ← broken here"}, page.visible(".broke td:nth-child(4)"))
		assert.Equal(t, []string{"kata trace pool a.go --rule once", "kata trace pool a.go --replay t0ken"},
			page.visible(".commands code"))
		assert.Empty(t, page.visible(".chart"))
		page.focus(".follows summary")
		page.press(kb.Enter)
		assert.Len(t, page.visible(".chart"), 1)
		page.save("interleaving.png", chromedp.FullScreenshot(100))
		page.focus(".interleaving a")
		page.press(kb.Enter)
		assert.Equal(t, []string{"        go func() {"}, page.visible(".source :focus"))
		page.do(chromedp.EmulateViewport(390, 800))
		assert.LessOrEqual(t, eval[int](page, "document.documentElement.scrollWidth"), 390)
	})

	t.Run("fits a phone", func(t *testing.T) {
		page := openReport(t, browser, New(failing("a.go")))
		page.do(chromedp.EmulateViewport(390, 800))
		assert.Len(t, page.visible(".failure"), 1, "a lone candidate starts open")
		assert.LessOrEqual(t, eval[int](page, "document.documentElement.scrollWidth"), 390)
		page.save("phone.png", chromedp.FullScreenshot(100))
	})

	t.Run("keeps a candidate's text as text", func(t *testing.T) {
		page := openReport(t, browser, New(hostile(Fail), hostile(Invalid)))
		page.focus(".toggle-all")
		page.press(kb.Enter)
		assert.False(t, eval[bool](page, `"ran" in window`))
		assert.Equal(t, 1, eval[int](page, `document.querySelectorAll("img, script").length`))
		assert.Equal(t, []string{plain.Line(payload)}, page.visible(".lanes .label"))
		assert.Equal(t, []string{plain.Text(payload)}, page.visible(".output"))
		assert.Equal(t, []string{"0ms " + plain.Line(payload)}, page.visible(".now p"))
	})

	t.Run("shows feedback that steps through a failure on a phone", func(t *testing.T) {
		page := openPage(t, browser, feedback(t, failing("inbox/ann.go")))
		page.do(chromedp.EmulateViewport(390, 800))
		assert.Equal(t, []string{"10ms b ends"}, page.visible(".now.at-fault p"))
		assert.LessOrEqual(t, eval[int](page, "document.documentElement.scrollWidth"), 390)
		page.save("feedback.png", chromedp.FullScreenshot(100))
		page.follow("solution:pool.go:12")
		assert.Len(t, page.visible(".source .faulty:focus"), 1)
	})

	t.Run("sets similar lines side by side", func(t *testing.T) {
		page := openReport(t, browser, copied())
		page.follow("inbox/ann.go::similar")
		var cells []string
		for _, cell := range page.visible(".similar:focus .twins td") {
			cells = append(cells, strings.TrimSpace(cell))
		}
		assert.Equal(t, []string{
			"11", "i := int(next.Load())", "13", "i := int(cursor.Load())", "12", "next.Add(1)", "14", "cursor.Add(1)",
		}, cells)
		page.do(chromedp.EmulateViewport(390, 800))
		assert.LessOrEqual(t, eval[int](page, "document.documentElement.scrollWidth"), 390)
		page.focus(".twins a")
		page.press(kb.Enter)
		assert.Equal(t, []string{"bo.go"}, page.visible("summary:focus h2"))
	})

	t.Run("filters 200 candidates", func(t *testing.T) {
		page := openReport(t, browser, crowd(200))
		assert.Len(t, page.visible(names), 200)
		assert.Empty(t, page.visible(".source"), "closed candidates cost no layout")
		page.focus(".filter")
		page.press("date-20")
		assert.Equal(t, []string{"candidate-20.go", "candidate-200.go"}, page.visible(names))
		assert.Equal(t, page.visible(names), page.visible("summary h2"))
		page.press(strings.Repeat(kb.Backspace, 7) + "pass")
		assert.Equal(t, []string{"50 of 200 shown"}, page.visible(".shown"))
	})
}

func TestHTMLNeedsNothingElse(t *testing.T) {
	tabled := with(passing("a.go"), ranTwice("once"), following("order", "once"))
	page := render(t, New(append(mixed().Results, tabled, tabled, failing("a b:#%.go"))...), HTML, Style{})
	assert.Contains(t, html.UnescapeString(page), "default-src 'none'")
	assert.NotRegexp(t, `unsafe-inline|https?:|src=|url\(|@import| style=`, page)
	links := regexp.MustCompile(`href="([^"]*)"`).FindAllStringSubmatch(page, -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		id, err := url.PathUnescape(strings.TrimPrefix(link[1], "#"))
		require.NoError(t, err)
		assert.Equal(t, 1, strings.Count(page, ` id="`+id+`"`), id)
	}
}

func TestHTMLNamesLibrariesBesideTheVerdict(t *testing.T) {
	assert.Regexp(t, `<summary>.*zoë\.go.*keeps every rule; uses x/sync/errgroup.*</summary>`, render(t, mixed(), HTML, Style{}))
}

func TestAnInstantFaultIsWiderThanTheCursor(t *testing.T) {
	run := idleTimeline()
	run.Fault.To = run.Fault.From
	drawn := newChart(*run)
	cursor := drawn.Steps[drawn.Start].X
	assert.Less(t, drawn.Fault.X, cursor)
	assert.Greater(t, drawn.Fault.X+drawn.Fault.Width, cursor)
}

func TestHighlightKeepsEveryCharacter(t *testing.T) {
	tags := regexp.MustCompile(`</?span[^>]*>`)
	for _, source := range []string{
		sampleSource, "", "x /* a\n<b> */ y // <i>\nz := `a\n\n&`", "const f = (a) => 'it\\'s' + \"open\n/* never closed",
		"\ufeffpackage p\n//line other.go:90\nfunc f() { return /* c */\n}", plain.Text(payload),
	} {
		var lines []string
		for _, line := range highlight(source) {
			assert.Equal(t, strings.Count(string(line), "<span"), strings.Count(string(line), "</span>"))
			bare := tags.ReplaceAllString(string(line), "")
			assert.NotContains(t, bare, "<")
			lines = append(lines, html.UnescapeString(bare))
		}
		assert.Equal(t, source, strings.Join(lines, "\n"))
	}
}
