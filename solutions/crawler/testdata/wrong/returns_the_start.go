// Fetches nothing, and lists the start alone.
// Breaks: complete
// Attempt: nothing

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
	return []string{start}, nil
}
