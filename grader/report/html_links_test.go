package report

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func testLinks(t *testing.T, browser context.Context) {
	const failure = "pile/candidate-10.go:keeps-busy"

	t.Run("a link to a failure survives a reload", func(t *testing.T) {
		page := openReport(t, browser, crowd(12))
		for _, id := range []string{"pile/candidate-2.go", "pile/candidate-3.go", "pile/candidate-11.go", failure} {
			page.follow(id)
		}
		assert.InDelta(t, 8, page.edge(".failure:focus", "top"), 2)
		page.do(chromedp.Reload())
		page.settle()
		assert.InDelta(t, 8, page.edge(".failure:target", "top"), 2)
		assert.Equal(t, []string{"candidate-10.go"}, page.visible(".candidate[open] h2"))
		assert.Equal(t, "#"+failure, eval[string](page, `document.querySelector(":target .self").hash`))
	})

	t.Run("a link names the same failure in another batch", func(t *testing.T) {
		other := crowd(12)
		other.Results = append(other.Results[9:], failing("late/zoë o'neil #2.go"))
		page := openReport(t, browser, other)
		for link, name := range map[string]string{
			failure: "pile/candidate-10.go", "late/zo%C3%AB+o~27~neil+~23~2.go:keeps-busy": "late/zoë o'neil #2.go",
		} {
			page.do(chromedp.Navigate("about:blank"), chromedp.Navigate(page.url+"#"+link))
			assert.Equal(t, []string{name}, page.visible(".candidate[open] h2"))
			assert.Equal(t, []string{"✗ keeps-busy"}, page.visible(":target .self"))
		}
		page.do(chromedp.Navigate("about:blank"), chromedp.Navigate(page.url+"#late/zo%C3"))
		assert.Empty(t, page.visible(".candidate[open]"), "a damaged link opens nothing, and logs nothing")
	})

	t.Run("the filter agrees with the rows, and hides nothing that a link leads to", func(t *testing.T) {
		page := openReport(t, browser, crowd(12))
		check := func(box string, rows int) {
			t.Helper()
			assert.Equal(t, box, eval[string](page, `document.querySelector(".filter").value`))
			assert.Len(t, page.visible(".matrix tbody th"), rows)
		}
		page.follow(failure)
		page.focus(".filter")
		page.press("-11")
		page.follow("pile/candidate-11.go")
		check("-11", 1)
		page.back()
		check("", 12)
		assert.Len(t, page.visible(".failure:focus"), 1)

		page.focus(".filter")
		page.press("-1")
		page.follow("pile/candidate-11.go")
		page.focus(".filter")
		page.press("0")
		page.back()
		check("-10", 1)
		page.do(chromedp.Reload())
		check("", 12)
	})

	t.Run("Tab reaches every broken rule in the table", func(t *testing.T) {
		page := openReport(t, browser, mixed())
		page.focus(`.matrix a[href="#round2/c9.go"]`)
		page.press(kb.Tab + kb.Tab + kb.Tab) // past the score, and limit
		assert.Equal(t, "c9.go, once: broken", eval[string](page, "document.activeElement.ariaLabel"))
		page.press(kb.Enter)
		assert.Equal(t, []string{"✗ once"}, page.visible(".failure:focus .self"))
	})
}
