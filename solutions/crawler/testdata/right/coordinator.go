// The calling goroutine owns all the state, starts one goroutine for each fetch, and hears back on one channel.
package crawler

import (
	"context"
	"errors"
)

// Fetch returns the links on one page.
type Fetch func(ctx context.Context, url string) (links []string, err error)

// Crawl fetches every page that can be reached from start, at most limit at a time.
func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil || limit < 1 {
		return nil, errors.New("crawler: need a fetch function and a positive limit")
	}
	work, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	live := func() bool { return ctx.Err() == nil && work.Err() == nil }

	type result struct {
		links []string
		err   error
	}
	results := make(chan result)
	seen := map[string]bool{start: true}
	pages := []string{start}
	next, running := 0, 0
	for {
		for next < len(pages) && running < limit && live() {
			url := pages[next]
			next++
			running++
			go func() {
				links, err := fetch(work, url)
				results <- result{links, err}
			}()
		}
		if running == 0 {
			break
		}
		r := <-results
		running--
		if r.err != nil {
			cancel(r.err)
			continue
		}
		for _, link := range r.links {
			if !seen[link] {
				seen[link] = true
				pages = append(pages, link)
			}
		}
	}
	if !live() {
		cancel(ctx.Err())
		return nil, context.Cause(work)
	}
	return pages, nil
}
