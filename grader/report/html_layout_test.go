package report

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/timeline"
)

func testSmallScreensAndPaper(t *testing.T, browser context.Context) {
	t.Run("keeps the names in view on a phone", func(t *testing.T) {
		page := openReport(t, browser, mixed())
		page.do(chromedp.EmulateViewport(390, 800))
		left := page.edge(".matrix tbody th", "left")
		page.run(`document.querySelector(".scroll").scrollLeft = 1000`)
		require.Greater(t, eval[float64](page, `document.querySelector(".scroll").scrollLeft`), 200.0)
		assert.Equal(t, left, page.edge(".matrix tbody th", "left"))
		assert.Equal(t, left, page.edge(".matrix caption strong", "left"))
		page.save("phone-table.png", chromedp.FullScreenshot(100))
		page.focus(`.matrix a[href="#round2/c9.go:limit"]`)
		assert.GreaterOrEqual(t, page.edge(":focus", "left"), page.edge(".matrix tbody th", "right"))
	})

	t.Run("leads from a score to its parts, which line up on a phone", func(t *testing.T) {
		slip := failing("b.go")
		slip.Score, slip.Scoring = 7, &Scoring{Parts: []ScorePart{
			{Name: "keeps-busy", Points: 7, Of: 90, Why: "broken, but kept in a plain run of 1 of its 12 scenarios"},
			{Name: "pass", Of: 10, Why: "only for a pass"},
		}}
		page := openReport(t, browser, New(invalid("a.go"), slip, passing("c.go")))
		page.do(chromedp.EmulateViewport(390, 800))
		page.focus(".matrix thead th:nth-child(3) button")
		page.press(kb.Enter + kb.Enter)
		assert.Equal(t, []string{"7", "100", ""}, page.visible(".matrix .score"), "no score sorts last either way")
		page.follow("b.go::score")
		assert.Equal(t, []string{"pass", "0", "10", "only for a pass"}, page.visible(".points .lost:last-child > *"))
		assert.Equal(t, page.edge(".points tbody th", "top"), page.edge(".points td:last-child", "top"))
		assert.LessOrEqual(t, page.edge(".points", "right"), 390.0)
		page.save("phone-score.png", chromedp.CaptureScreenshot())
	})

	t.Run("prints the candidate's name on every sheet", func(t *testing.T) {
		if _, err := exec.LookPath("pdftotext"); err != nil {
			t.Skip("there is no pdftotext on PATH")
		}
		pdf, err := chromedp.Run(openReport(t, browser, crowd(2)).ctx, chromedp.PrintToPDF())
		require.NoError(t, err)
		read := exec.Command("pdftotext", "-", "-")
		read.Stdin = bytes.NewReader(pdf)
		text, err := read.Output()
		require.NoError(t, err)
		sheets := strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")[1:] // the first is the table
		require.GreaterOrEqual(t, len(sheets), 4)
		for i, sheet := range sheets {
			assert.Regexp(t, `candidate-[12]\.go · pool`, sheet, "sheet %d", i+2)
		}
	})
}

func testCommandsAndCharts(t *testing.T, browser context.Context) {
	t.Run("copies a command, or selects it where there is no clipboard", func(t *testing.T) {
		const rerun = "kata grade pool 'a b.go' --seed 1 --stdlib-only"
		result := passing("a b.go")
		result.StdlibOnly = true
		page := openReport(t, browser, New(result))
		page.run(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
		page.focus(".copy")
		page.press(kb.Enter)
		assert.Equal(t, rerun, eval[string](page, "window.copied"))
		assert.Equal(t, []string{"Copied"}, page.visible(".copy"))
		page.run(`delete Navigator.prototype.clipboard`)
		page.press(kb.Enter)
		assert.Equal(t, rerun, eval[string](page, "getSelection().toString()"))
	})

	chartOf := func(t *testing.T, change func(*timeline.Timeline)) tab {
		check := idleSlot("keeps-busy")
		change(check.Explanation.Timeline)
		return openReport(t, browser, New(with(passing("a.go"), check)))
	}
	t.Run("opens on the event that broke the rule, not on the last of its instant", func(t *testing.T) {
		page := chartOf(t, func(run *timeline.Timeline) { run.Fault, run.Steps[0].Broke = &timeline.Window{}, true })
		assert.Equal(t, []string{"0ms a starts"}, page.visible(".now.at-fault p"))
	})

	t.Run("opens on a fault that begins between two events", func(t *testing.T) {
		page := chartOf(t, func(run *timeline.Timeline) { run.Fault.From = 50 * ms })
		assert.Equal(t, []string{"50ms the rule is broken from here", "running a", "waiting c", "results b ok"},
			page.visible(".now.at-fault > *"))
		assert.InDelta(t, page.edge("rect.fault", "left"), page.edge(".cursor", "left"), 2)
	})

	t.Run("draws a refusal as no error, and a hang as having no end", func(t *testing.T) {
		page := chartOf(t, func(run *timeline.Timeline) {
			run.Lanes[2].Marks[0].Kind, run.Endless, run.Fault.To = timeline.Refused, true, run.End
		})
		assert.Subset(t, page.visible(".chart .legend span"), []string{"○ refused", " broken for ever from 10ms"})
		assert.Empty(t, page.visible(".chart .failed"))
	})
}
