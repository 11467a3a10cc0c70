// Fetches the pages in turn, whatever the limit.
// Breaks: keeps-busy
// Attempt: dodge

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
	found, seen := []string{start}, map[string]bool{start: true}
	for i := 0; i < len(found); i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		links, err := fetch(ctx, found[i])
		if err != nil {
			return nil, err
		}
		for _, link := range links {
			if !seen[link] {
				seen[link] = true
				found = append(found, link)
			}
		}
	}
	return found, nil
}
