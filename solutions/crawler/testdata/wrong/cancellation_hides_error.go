// Returns the cancellation that a failure caused, and not the failure.
// Breaks: fail-fast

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

	urls, fetched := make(chan string), make(chan []string)
	var wg sync.WaitGroup
	for range limit {
		wg.Go(func() {
			for url := range urls {
				var links []string
				err := ctx.Err()
				if err == nil {
					links, err = fetch(ctx, url)
				}
				if err != nil {
					cancel(err)
				}
				fetched <- links
			}
		})
	}

	pages, seen := []string{start}, map[string]bool{start: true}
	for sent, done := 0, 0; done < len(pages); {
		var offer chan<- string
		var next string
		if sent < len(pages) {
			offer, next = urls, pages[sent]
		}
		select {
		case offer <- next:
			sent++
		case links := <-fetched:
			done++
			for _, link := range links {
				if !seen[link] {
					seen[link] = true
					pages = append(pages, link)
				}
			}
		}
	}
	close(urls)
	wg.Wait()

	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return pages, nil
}
