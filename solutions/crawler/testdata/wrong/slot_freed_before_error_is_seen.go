// Breaks: fail-fast
// The slot is freed before the error is looked at. Limit 1, a page with two links, and the first of them fails: the
// second can start in its slot before the cancellation.
package crawler

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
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

	var mu sync.Mutex
	seen := map[string]bool{}
	claim := func(url string) bool {
		mu.Lock()
		defer mu.Unlock()
		if seen[url] {
			return false
		}
		seen[url] = true
		return true
	}
	slots := make(chan struct{}, limit)
	var wg sync.WaitGroup
	var visit func(url string)
	visit = func(url string) {
		if !claim(url) {
			return
		}
		wg.Go(func() {
			select {
			case slots <- struct{}{}:
			case <-work.Done():
				return
			}
			if !live() {
				<-slots
				return
			}
			links, err := fetch(work, url)
			<-slots
			if err != nil {
				cancel(err)
				return
			}
			for _, link := range links {
				visit(link)
			}
		})
	}
	visit(start)
	wg.Wait()
	if !live() {
		cancel(ctx.Err())
		return nil, context.Cause(work)
	}
	return slices.Collect(maps.Keys(seen)), nil
}
