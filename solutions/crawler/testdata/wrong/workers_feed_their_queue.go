// Workers send new links to the buffered channel that only they receive from.
// Breaks: terminates

package crawler

import (
	"context"
	"errors"
	"sync"
)

type Fetch func(ctx context.Context, url string) (links []string, err error)

func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil || limit < 1 {
		return nil, errors.New("crawler: needs a fetch, and a limit of at least 1")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	urls := make(chan string, 1024)
	var seen sync.Map
	var pending, wg sync.WaitGroup
	add := func(url string) {
		if _, known := seen.LoadOrStore(url, true); !known {
			pending.Add(1)
			urls <- url
		}
	}
	add(start)
	for range limit {
		wg.Go(func() {
			for url := range urls {
				if ctx.Err() == nil {
					links, err := fetch(ctx, url)
					if err != nil {
						cancel(err)
					}
					for _, link := range links {
						add(link)
					}
				}
				pending.Done()
			}
		})
	}
	pending.Wait()
	close(urls)
	wg.Wait()

	var pages []string
	for url := range seen.Range {
		pages = append(pages, url.(string))
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return pages, nil
}
