// Package crawler fetches every page that can be reached from a first one, a few at a time.
package crawler

import (
	"context"
	"errors"
	"fmt"
)

// A Fetch gets one page and returns its links. It should give up when ctx is cancelled.
type Fetch func(ctx context.Context, url string) (links []string, err error)

// Crawl fetches start and every page that it leads to, once each and at most limit at a time, and lists them.
// The first error cancels the running fetches; Crawl waits for them and then returns that error.
func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil {
		return nil, errors.New("crawler: fetch is nil")
	}
	if limit < 1 {
		return nil, fmt.Errorf("crawler: limit is %d, must be at least 1", limit)
	}
	// Only the first cause sticks, so the errors that cancelling provokes cannot hide it.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	// Only this goroutine touches these, so they need no lock.
	found := []string{start} // those from next on are waiting for a slot
	seen := map[string]bool{start: true}
	next, running := 0, 0

	fetched := make(chan []string)
	for {
		for running < limit && next < len(found) && ctx.Err() == nil {
			url := found[next]
			next++
			running++
			go func() {
				links, err := fetch(ctx, url)
				if err != nil {
					cancel(err) // before the send, which frees the slot
				}
				fetched <- links
			}()
		}
		// An empty backlog is not the end, since any running fetch may still find more.
		if running == 0 {
			break
		}
		for _, link := range <-fetched {
			if !seen[link] {
				seen[link] = true
				found = append(found, link)
			}
		}
		running--
	}

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return found, nil
}
