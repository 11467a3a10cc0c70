package report

import (
	"context"
	"flag"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

var screenshots = flag.String("screenshots", "", "save pictures of the HTML report in this `folder`")

// startBrowser starts headless Chromium, or skips the test.
func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("the HTML report is not tested in a browser under -short")
	}
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, _ = exec.LookPath(name); path != "" {
			break
		}
	}
	if path == "" {
		t.Skip("the HTML report is not tested in a browser: there is no chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-sync", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root without it
	)
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	require.NoError(t, chromedp.Do(ctx))
	return ctx
}

// tab is a report open in the browser.
type tab struct {
	t   *testing.T
	ctx context.Context
	url string
}

// openReport shows a report from a file, as a reader would. The test fails if
// the page logs anything, such as an exception or a breach of its policy.
func openReport(t *testing.T, browser context.Context, r Report) tab {
	return openPage(t, browser, render(t, r, HTML, Style{}))
}

func openPage(t *testing.T, browser context.Context, html string) tab {
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, os.WriteFile(path, []byte(html), 0o600))
	ctx, cancel := chromedp.NewContext(browser)
	page := tab{t, ctx, (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}
	console := chromedp.Console(ctx)
	t.Cleanup(func() {
		defer cancel()
		const last = "the test is over"
		page.run("console.log('" + last + "')")
		for message, err := range console {
			require.NoError(t, err)
			if message.Text == last {
				break
			}
			t.Errorf("the page logged: %s", message)
		}
	})
	page.do(chromedp.Navigate(page.url))
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	require.NoError(t, err)
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.ctx, steps...))
}

func eval[T any](p tab, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, expression)
	return value
}

func (p tab) run(statement string) {
	p.t.Helper()
	eval[bool](p, statement+"; true")
}

// press types keys, and lets the page's own timers run.
func (p tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
	p.settle()
}

// settle waits for the page's timers, and for it to be drawn.
func (p tab) settle() {
	p.t.Helper()
	eval[bool](p, "new Promise(done => requestAnimationFrame(() => setTimeout(done, 20, true)))")
}

// follow chooses the first link to an anchor.
func (p tab) follow(id string) {
	p.t.Helper()
	p.focus(`a[href="#` + id + `"]`)
	p.press(kb.Enter)
}

func (p tab) back() {
	p.t.Helper()
	eval[bool](p, `new Promise(done => { addEventListener("hashchange", () => done(true)); history.back() })`)
	p.settle()
}

// edge is a side of the first matching element, in pixels from the window's top or left.
func (p tab) edge(selector, side string) float64 {
	p.t.Helper()
	return eval[float64](p, "document.querySelector(`"+selector+"`).getBoundingClientRect()."+side)
}

func (p tab) focus(selector string) {
	p.t.Helper()
	p.run("document.querySelector(`" + selector + "`).focus()")
}

// visible lists the text of the matching elements that a reader can see.
func (p tab) visible(selector string) []string {
	p.t.Helper()
	return eval[[]string](p, "[...document.querySelectorAll(`"+selector+"`)].filter(e => e.checkVisibility()).map(e => e.textContent)")
}

func (p tab) emulate(media, scheme string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	require.NoError(p.t, err)
}

func (p tab) save(name string, capture chromedp.Action[[]byte]) {
	p.t.Helper()
	if *screenshots == "" {
		return
	}
	data, err := chromedp.Run(p.ctx, capture)
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(*screenshots, name), data, 0o644))
}
