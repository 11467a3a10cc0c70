// Breaks: fail-fast
// A page that wins a slot does not look at the context again. Limit 1, a page with two links, one of which fails at
// once: if the other only then reaches its select, it can pick the failed fetch's slot.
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
			defer func() { <-slots }()
			links, err := fetch(work, url)
			if err != nil {
				cancel(err)
				return
			}
			for _, link := range links {
				visit(link)
			}
		})
	}
	if live() {
		visit(start)
	}
	wg.Wait()
	if !live() {
		cancel(ctx.Err())
		return nil, context.Cause(work)
	}
	return slices.Collect(maps.Keys(seen)), nil
}
