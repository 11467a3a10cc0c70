// Breaks: keeps-busy
// A worker counts its fetch as ended, unlocks, and only then adds the links. Limit 2, a start page with two links: a
// worker that looks in that gap sees no work and leaves, so the two are fetched in turn.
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
	wake := sync.NewCond(&mu)
	seen := map[string]bool{start: true}
	stack := []string{start}
	running := 0
	worker := func() {
		mu.Lock()
		defer mu.Unlock()
		defer wake.Broadcast()
		for {
			for len(stack) == 0 && running > 0 && live() {
				wake.Wait()
			}
			if len(stack) == 0 || !live() {
				return
			}
			url := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			running++
			mu.Unlock()
			links, err := fetch(work, url)
			mu.Lock()
			running--
			mu.Unlock()
			slices.Sort(links)
			links = slices.Compact(links)
			mu.Lock()
			if err != nil {
				cancel(err)
				return
			}
			for _, link := range links {
				if !seen[link] {
					seen[link] = true
					stack = append(stack, link)
					wake.Signal()
				}
			}
		}
	}
	var wg sync.WaitGroup
	for range limit {
		wg.Go(worker)
	}
	wg.Wait()
	if !live() {
		cancel(ctx.Err())
		return nil, context.Cause(work)
	}
	return slices.Sorted(maps.Keys(seen)), nil
}
