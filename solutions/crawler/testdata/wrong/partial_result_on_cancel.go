// Breaks: cancel
// Only errors from fetch are reported. Cancel during the first fetch of a chain and let it return nil: the next page
// is never fetched, yet the error is nil.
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
	first := ctx.Err()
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
			if first == nil {
				first = r.err
			}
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
	if first != nil {
		return nil, first
	}
	return pages, nil
}
