package crawler

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

// A scenario is one call of Crawl. Its actors are the pages, and the first is the start.
type scenario = kit.Scenario[config, page]

type config struct {
	fanout.Config
	URLs     []string // of the first pages; the rest are known by their labels
	NilFetch bool
}

func (c config) Invalid() string {
	if c.NilFetch {
		return "a nil fetch"
	}
	return c.Limit.Invalid()
}

// url is that of the ith page. Overlapping runs share every second one, so that both kinds of mix-up show.
func (c config) url(instance, i int) string {
	if i < len(c.URLs) {
		return c.URLs[i]
	}
	return kit.Label(i) + strings.Repeat("'", instance*(i%2))
}

// page links to ids, not to places, so that the other links stay as they are when shrinking drops a page.
type page struct {
	id    int
	links []int
}

func (page) String() string { return "" }

func (p page) Simpler() (all []page) {
	for i := range min(len(p.links), 12) {
		all = append(all, page{p.id, slices.Concat(p.links[:i], p.links[i+1:])})
	}
	return all
}

// linksOf lists, for each page, the places of those that it links to.
func linksOf(s scenario) [][]int {
	places, all := make(map[int]int, len(s.Actors)), make([][]int, len(s.Actors))
	for i, a := range s.Actors {
		places[a.Action.id] = i
	}
	for i, a := range s.Actors {
		for _, id := range a.Action.links {
			if to, ok := places[id]; ok {
				all[i] = append(all[i], to)
			}
		}
	}
	return all
}

// connected reports whether there is a start, and every page is linked to from an earlier one. The rules assume so.
func connected(s scenario) bool {
	linked := make([]bool, len(s.Actors))
	for i, links := range linksOf(s) {
		if i > 0 && !linked[i] {
			return false
		}
		for _, to := range links {
			linked[to] = true
		}
	}
	return len(s.Actors) > 0
}

// asTasks leaves the links out, for the rules that a crawler shares with a pool.
func asTasks(s scenario) fanout.Scenario {
	all := make([]fanout.Task, len(s.Actors))
	for i, a := range s.Actors {
		all[i].Script = a.Script
	}
	return fanout.Scenario{Config: s.Config.Config, Actors: all}
}

func describe(s scenario) string {
	const most = 8
	var links []string
	for from, targets := range linksOf(s) {
		for _, to := range targets {
			links = append(links, kit.Label(from)+"→"+kit.Label(to))
		}
	}
	if len(links) > most {
		links = append(links[:most], "…")
	}
	text := strings.Replace(fanout.Describe(asTasks(s)), " task", " page", 1)
	if len(links) > 0 {
		text += "; links " + strings.Join(links, " ")
	}
	if urls := s.Config.URLs; len(urls) > 0 {
		text += fmt.Sprintf("; URLs %q", urls[:min(len(urls), len(s.Actors))])
	}
	if s.Config.NilFetch {
		text += "; fetch is nil"
	}
	return text
}
