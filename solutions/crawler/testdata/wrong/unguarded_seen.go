// Several goroutines use the map of seen pages with no lock.
// Breaks: no-races

package crawler

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
)

type Fetch func(ctx context.Context, url string) (links []string, err error)

func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil || limit < 1 {
		return nil, errors.New("crawler: needs a fetch, and a limit of at least 1")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	seen := map[string]bool{}
	firstSight := func(url string) bool {
		known := seen[url]
		seen[url] = true
		return !known
	}

	slots := make(chan struct{}, limit)
	get := func(url string) []string {
		slots <- struct{}{}
		defer func() { <-slots }()
		if ctx.Err() != nil {
			return nil
		}
		links, err := fetch(ctx, url)
		if err != nil {
			cancel(err)
		}
		return links
	}

	var wg sync.WaitGroup
	var visit func(url string)
	visit = func(url string) {
		if !firstSight(url) {
			return
		}
		wg.Go(func() {
			for _, link := range get(url) {
				visit(link)
			}
		})
	}
	visit(start)
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return slices.Collect(maps.Keys(seen)), nil
}
