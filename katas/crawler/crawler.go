// Package crawler fetches every page that can be reached from a first one. README.md has the rules.
package crawler

import "context"

// A Fetch gets one page and returns its links. It should give up when ctx is cancelled.
type Fetch func(ctx context.Context, url string) (links []string, err error)

// Crawl fetches start and every page that it leads to, once each and at most limit at a time, and lists them.
// The first error cancels the running fetches; Crawl waits for them and then returns that error.
func Crawl(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error) {
	panic("not implemented")
}
