// Breaks: once
// A page is looked up under a read lock and marked under a later write lock. Two fetches that end together and link
// to the same page can both start it.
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

	var mu sync.RWMutex
	seen := map[string]bool{}
	claim := func(url string) bool {
		mu.RLock()
		known := seen[url]
		mu.RUnlock()
		if known {
			return false
		}
		mu.Lock()
		defer mu.Unlock()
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
			if !live() {
				return
			}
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
	visit(start)
	wg.Wait()
	if !live() {
		cancel(ctx.Err())
		return nil, context.Cause(work)
	}
	return slices.Collect(maps.Keys(seen)), nil
}
