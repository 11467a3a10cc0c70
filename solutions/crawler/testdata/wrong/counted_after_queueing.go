// Queues a page and counts it under two separate locks, so it can be finished before it is counted.
// Breaks: keeps-busy

package crawler

import (
	"context"
	"errors"
	"sync"
)

type Fetch func(ctx context.Context, url string) (links []string, err error)

type frontier struct {
	mu      sync.Mutex
	changed sync.Cond
	seen    map[string]bool
	pages   []string
	stack   []string
	pending int
}

func (f *frontier) take() (string, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for len(f.stack) == 0 && f.pending > 0 {
		f.changed.Wait()
	}
	if len(f.stack) == 0 {
		return "", false
	}
	url := f.stack[len(f.stack)-1]
	f.stack = f.stack[:len(f.stack)-1]
	return url, true
}

func (f *frontier) add(links []string) {
	for _, link := range links {
		if f.push(link) {
			f.mu.Lock()
			f.pending++
			f.mu.Unlock()
		}
	}
}

func (f *frontier) push(link string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen[link] {
		return false
	}
	f.seen[link] = true
	f.pages = append(f.pages, link)
	f.stack = append(f.stack, link)
	f.changed.Signal()
	return true
}

func (f *frontier) finish() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.pending--; f.pending == 0 {
		f.changed.Broadcast()
	}
}

func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	if fetch == nil || limit < 1 {
		return nil, errors.New("crawler: needs a fetch, and a limit of at least 1")
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	f := &frontier{seen: map[string]bool{}}
	f.changed.L = &f.mu
	f.add([]string{start})

	get := func(url string) []string {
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
	for range limit {
		wg.Go(func() {
			for url, ok := f.take(); ok; url, ok = f.take() {
				links := get(url)
				f.add(links)
				f.finish()
			}
		})
	}
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return f.pages, nil
}
