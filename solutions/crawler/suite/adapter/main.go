// The adapter binds a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	"context"

	"example.com/inflight/solutions/crawler"
	suite "example.com/inflight/solutions/crawler/suite"
)

var crawl func(context.Context, string, int, crawler.Fetch) ([]string, error) = crawler.Crawl

func main() {
	suite.Main(func(ctx context.Context, start string, limit int, fetch suite.Fetch) ([]string, error) {
		return crawl(ctx, start, limit, fetch)
	})
}
