// Does not mark the start as seen, so a link back to it fetches it again.
// Breaks: once

package crawler

import (
	"context"
	"errors"
	"fmt"
)

type Fetch func(ctx context.Context, url string) (links []string, err error)

func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil {
		return nil, errors.New("crawler: fetch is nil")
	}
	if limit < 1 {
		return nil, fmt.Errorf("crawler: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	found := []string{start}
	seen := map[string]bool{}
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
					cancel(err)
				}
				fetched <- links
			}()
		}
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
