// Package crawler is the suite of the crawler kata.
package crawler

import (
	"context"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/tasks"
	"example.com/inflight/solutions/internal/words"
)

// Fetch is what a solution is given to get a page.
type Fetch = func(ctx context.Context, url string) ([]string, error)

// Crawl is a solution's function.
type Crawl func(ctx context.Context, start string, limit int, fetch Fetch) ([]string, error)

// What a run records.
type (
	result  []string // as Crawl returned it, and again after any second call
	web     [][]int  // the pages that each links to
	unknown string   // a URL that was fetched, and is no page's
)

// Main grades a solution's Crawl.
func Main(crawl Crawl) {
	kit.Suite[config, page]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{kit.Overlaps, queuesPages},
		Drive:    func(r *kit.Run, s scenario) { drive(r, s, crawl) },
		Check:    check,
		OnHang:   []string{"once"},
		Alone:    map[string][]string{"few-goroutines": nil},
		Allows:   connected,
		Describe: describe,
	}.Main()
}

// queuesPages looks at the first page's links, which are all found in one instant.
var queuesPages = kit.Work{Did: "made a page wait for a slot", Shown: func(h *kit.History) bool {
	webs := kit.Records[web](h)
	if len(webs) == 0 || len(h.Callbacks) == 0 {
		return false
	}
	first := h.Callbacks[0]
	return slices.ContainsFunc(h.Callbacks, func(c *kit.Callback) bool {
		return h.Later(c.Started.At, first.Ended.At) && slices.Contains(webs[0].Value[first.ID], c.ID)
	})
}}

func drive(r *kit.Run, s scenario, crawl Crawl) {
	var pages []string
	err := r.Call(kit.Lane{Label: "Crawl"}, s.Config.Cancel, func(ctx context.Context) (err error) {
		pages, err = crawl(ctx, s.Config.url(r.Instance, 0), int(s.Config.Limit), fetcher(r, s))
		return err
	})
	r.Record(result(slices.Clone(pages)))
	if err == nil && s.Config.Again {
		_ = r.Call(kit.Lane{Label: "Crawl again"}, kit.Cancel{}, func(ctx context.Context) error {
			_, _ = crawl(ctx, "another site", 1, func(context.Context, string) ([]string, error) { return nil, nil })
			return nil
		})
		r.Record(result(slices.Clone(pages)))
	}
}

func fetcher(r *kit.Run, s scenario) Fetch {
	if s.Config.NilFetch {
		return nil
	}
	links, urls, places := linksOf(s), make([]string, len(s.Actors)), make(map[string]int, len(s.Actors))
	for i := range urls {
		urls[i] = s.Config.url(r.Instance, i)
		places[urls[i]] = i
	}
	r.Record(web(links))
	var starts kit.Counter
	return func(ctx context.Context, url string) (found []string, err error) {
		i, known := places[url]
		if !known {
			r.Record(unknown(url))
			return nil, nil
		}
		script, note := s.Actors[i].Script, ""
		if s.Config.InStartOrder {
			turn := starts.Next() % len(s.Actors)
			if other := s.Actors[turn].Script; other != script {
				script, note = other, words.Ordinal(turn+1)+" to start"
			}
		}
		if err := tasks.RunNoted(ctx, r, i, note, script); err != nil {
			return nil, err
		}
		for _, to := range links[i] {
			found = append(found, urls[to])
		}
		return found, nil
	}
}
