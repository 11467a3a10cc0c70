// Frees the slot of a failed fetch before it cancels the others.
// Breaks: fail-fast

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
		if ctx.Err() != nil {
			<-slots
			return nil
		}
		links, err := fetch(ctx, url)
		<-slots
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
