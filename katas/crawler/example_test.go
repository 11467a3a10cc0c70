//lint:file-ignore SA4006,SA4017 Until the stub is filled in, it panics, and nothing after a call is reached.

package crawler

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Five pages link to each other, and each takes 100ms to fetch.
// The clock inside synctest.Test is virtual, so the test takes no real time.
func TestFetchesEachPageOnceAndTwoAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := map[string][]string{
			"/":      {"/about", "/blog", "/docs", "/shop"},
			"/about": {"/"},
			"/blog":  {"/docs", "/"},
		}
		var mu sync.Mutex
		var fetched []string
		fetch := func(_ context.Context, url string) ([]string, error) {
			mu.Lock()
			again := slices.Contains(fetched, url)
			fetched = append(fetched, url)
			mu.Unlock()
			if again {
				return nil, errors.New(url + " was fetched twice")
			}
			time.Sleep(100 * time.Millisecond)
			return slices.Clone(site[url]), nil
		}

		begin := time.Now()
		got, err := Crawl(t.Context(), "/", 2, fetch)
		if err != nil {
			t.Fatalf("Crawl failed: %v", err)
		}
		slices.Sort(got)
		if want := []string{"/", "/about", "/blog", "/docs", "/shop"}; !slices.Equal(got, want) {
			t.Errorf("the pages are %q, want %q", got, want)
		}
		if took := time.Since(begin).Round(time.Millisecond); took != 300*time.Millisecond {
			t.Errorf("the crawl took %v, want 300ms: the first page, then the other four in pairs", took)
		}
	})
}
