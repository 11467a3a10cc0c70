package crawler

import (
	"cmp"
	"slices"
	"strings"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

type history struct {
	*fanout.History
	scenario scenario
	// finders has, for each page, the first fetch to return a link to it, or nil.
	finders []*kit.Callback
}

// ownWords puts what the shared rules say in this kata's terms.
var ownWords = strings.NewReplacer("tasks", "fetches", "task", "fetch")

func check(run *kit.History, s scenario) []*kit.Fault {
	h := read(run, s)
	switch invalid := s.Config.Invalid(); {
	case h.Hung:
		return []*kit.Fault{h.once()}
	case invalid != "":
		return []*kit.Fault{h.CheckRefused(h.Call, invalid)}
	}
	unasked, outlived := h.CancelledUnasked("fail-fast"), h.CheckWaitedFor(h.Call, h.Callbacks)
	stops := []*kit.Fault{cmp.Or(unasked, h.FailsFast()), cmp.Or(h.StopsOnCancel(), h.ReportsUndone())}
	for _, f := range stops {
		if f != nil {
			f.Message, f.Hint = ownWords.Replace(f.Message), ownWords.Replace(f.Hint)
		}
	}
	// Speed and the result mean little unless the right pages were fetched.
	fetches := cmp.Or(h.inventedURL(), h.once(), unasked, h.neverFetched())
	return append(stops, h.CheckLimit(h.Callbacks, int(h.Limit)), cmp.Or(fetches, h.keepsBusy()),
		cmp.Or(fetches, outlived, h.listsEach()), h.keepsResult(), h.fewGoroutines())
}

func read(run *kit.History, s scenario) history {
	h := history{fanout.ReadFailingFast(run, asTasks(s)), s, make([]*kit.Callback, len(s.Actors))}
	links := linksOf(s)
	for _, c := range h.Callbacks {
		for _, to := range links[c.ID] {
			first := h.finders[to] == nil || c.Ended.Seq < h.finders[to].Ended.Seq
			if to > 0 && first && c.Ended.Happened() && c.Err == nil {
				h.finders[to] = c
			}
		}
	}
	return h
}

func (h history) once() *kit.Fault {
	c := h.Find(func(c *kit.Callback) bool { return h.Tasks[c.ID] != c })
	if c == nil {
		return nil
	}
	return kit.Faultf("once", "page %v was fetched twice", c).At(c.Started).
		WithHint("When is a page marked as seen, and can a second link to it be looked up before then?")
}

func (h history) inventedURL() *kit.Fault {
	urls := kit.Records[unknown](h.History.History)
	if len(urls) == 0 {
		return nil
	}
	return kit.Faultf("complete", "Crawl fetched %.40q, which no page links to", urls[0].Value).At(urls[0].Moment).
		WithHint("Where did that string come from? A URL must reach fetch exactly as it was found.")
}

func (h history) neverFetched() *kit.Fault {
	if h.Stopped() || h.Unstarted < 0 {
		return nil
	}
	label, why := kit.Label(h.Unstarted), "it is the start"
	if finder := h.finders[h.Unstarted]; finder != nil {
		why = finder.Label + " links to it"
	} else if h.Unstarted > 0 {
		why = "it can be reached"
	}
	return kit.Faultf("complete", "page %s was never fetched, though %s", label, why).At(h.Call.Returned).On(label).
		WithHint("Follow that link from the fetch that returns it. Is it dropped, or does the crawl end too soon?")
}

// listsEach is the part of complete that is about the result. Other rules judge the error of a crawl that was stopped.
func (h history) listsEach() *kit.Fault {
	fault := func(format string, args ...any) *kit.Fault {
		return kit.Faultf("complete", format, args...).At(h.Call.Returned).
			WithHint("Where is the result built, and does each page, the start too, pass there exactly once?")
	}
	switch failed := h.Find(func(c *kit.Callback) bool { return c.Err != nil }); {
	case h.Unstarted >= 0, failed != nil, h.Call.Err != nil && h.Stopped():
		return nil
	case h.Call.Err != nil:
		return fault("every page was fetched, but Crawl returned %s", h.Call.Outcome()).
			WithHint("Where does that error come from, if no fetch gave it and the caller did not cancel?")
	}
	pages, listed := kit.Records[result](h.History.History)[0].Value, map[string]int{}
	for _, url := range pages {
		listed[url]++
	}
	for i, c := range h.Tasks {
		if n := listed[h.scenario.Config.url(h.Instance, i)]; n != 1 {
			return fault("the result lists page %v %d times, not once", c, n)
		}
	}
	if len(pages) > len(h.Tasks) {
		return fault("the result has %d entries for a site of %d: %.12q", len(pages), len(h.Tasks),
			pages[:min(len(pages), 8)])
	}
	return nil
}

func (h history) keepsBusy() *kit.Fault {
	returned, last := h.Call.Returned, h.Call.Arrived.At
	var waits []kit.Wait
	for i, c := range h.Tasks {
		wait := kit.Wait{Label: kit.Label(i), From: h.Call.Arrived.At, To: min(h.StopAt(), returned.At)}
		if c != nil {
			wait.To, last = min(h.StopAt(), c.Started.At), max(last, c.Ended.At)
		}
		if finder := h.finders[i]; finder != nil {
			wait.From = finder.Ended.At
		} else if i > 0 {
			continue
		}
		waits = append(waits, wait)
	}
	if f := h.CheckBusy(h.Callbacks, int(h.Limit), waits); f != nil || !h.Later(returned.At, last) {
		return f.WithHint("What does a page that has been found wait for? It should be a free slot, and nothing else.")
	}
	return kit.Faultf("keeps-busy", "no fetch ran after %v, but Crawl did not return until %v", last, returned).
		WithHint("The end of the last fetch should itself wake the caller.").At(returned).During(last, returned.At)
}

func (h history) keepsResult() *kit.Fault {
	reads := kit.Records[result](h.History.History)
	if len(reads) < 2 || slices.Equal(reads[0].Value, reads[1].Value) {
		return nil
	}
	return kit.Faultf("isolated", "the result was %.12q when Crawl returned, but %.12q after a second call",
		reads[0].Value, reads[1].Value).WithHint("The slice that you return is the caller's from then on.")
}

func (h history) fewGoroutines() *kit.Fault {
	most := 2*int(h.Limit) + 8
	if h.PeakGoroutines <= most {
		return nil
	}
	return kit.Faultf("few-goroutines", "%d goroutines were alive at once with %v; %d is the most allowed",
		h.PeakGoroutines, h.Limit, most).WithHint("A page can wait as a string in a slice. It needs no goroutine yet.")
}
