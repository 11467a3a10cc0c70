// Keeps a goroutine for every page until all the pages below it are done.
// Breaks: few-goroutines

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

	var mu sync.Mutex
	seen := map[string]bool{}
	firstSight := func(url string) bool {
		mu.Lock()
		defer mu.Unlock()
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

	var visit func(url string)
	visit = func(url string) {
		var wg sync.WaitGroup
		for _, link := range get(url) {
			if firstSight(link) {
				wg.Go(func() { visit(link) })
			}
		}
		wg.Wait()
	}
	firstSight(start)
	visit(start)

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return slices.Collect(maps.Keys(seen)), nil
}
