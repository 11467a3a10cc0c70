package crawler

import (
	"context"
	"math/rand/v2"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
	"example.com/inflight/solutions/internal/tasks"
)

const ms = time.Millisecond

// build makes a site with a page for each script.
func build(c fanout.Config, scripts []fanout.Task, links func(id int) []int) scenario {
	s := scenario{Config: config{Config: c}, Actors: make([]kit.Actor[page], len(scripts))}
	for id, task := range scripts {
		s.Actors[id].Script, s.Actors[id].Action = task.Script, page{id, links(id)}
	}
	return s
}

// site reads links such as "a:bc b:a", in which a links to b and c, and b back to a.
func site(c fanout.Config, links string, scripts ...fanout.Task) scenario {
	all := make([][]int, len(scripts))
	for field := range strings.FieldsSeq(links) {
		for _, to := range field[2:] {
			all[field[0]-'a'] = append(all[field[0]-'a'], int(to-'a'))
		}
	}
	return build(c, scripts, func(id int) []int { return all[id] })
}

// tree gives each page so many links to new ones, until there are no more. The start takes no time.
func tree(c fanout.Config, branches int, below ...fanout.Task) scenario {
	ids := make([]int, 1+len(below))
	for i := range ids {
		ids[i] = i
	}
	return build(c, append([]fanout.Task{{}}, below...), func(id int) []int {
		return ids[min(id*branches+1, len(ids)):min((id+1)*branches+1, len(ids))]
	})
}

// star is a start that links to all the other pages. They get their scripts in whatever order they start.
func star(c fanout.Config, below ...fanout.Task) scenario {
	c.InStartOrder = true
	return tree(c, len(below), below...)
}

func cases() []kit.Case[config, page] {
	limit := func(n kit.Limit) fanout.Config { return fanout.Config{Limit: n} }
	lasts, stubborn, plain, cancelled := fanout.Lasts, fanout.Stubborn, fanout.Plain, fanout.Cancelled
	instant, quick, slow := lasts(0), lasts(10*ms), lasts(80*ms)
	fails, yielding, protesting := quick.Fails(), slow.Reacts(kit.ReturnNil, 0), slow.Reacts(kit.ReturnOwnErr, 0)
	named := func(urls ...string) scenario {
		s := tree(limit(3), 3, plain(len(urls)-1)...)
		s.Config.URLs = urls
		return s
	}
	const most = 10_000
	nilFetch, crowded := star(limit(1)), star(limit(1), instant.Times(most-1)...)
	nilFetch.Config.NilFetch = true
	// There can be more links than pages.
	hub := &crowded.Actors[0].Action
	hub.links = append(hub.links, hub.links[:most/10]...)

	return []kit.Case[config, page]{
		site(limit(2), "a:bc b:d", plain(4)...).For("complete"),
		star(limit(1)).For("complete"),
		// These URLs are easy to confuse, or to mistake for none.
		named("http://x/p", "", "http://x/p/", "http://x/P", "http://x/p#top", "http://x/p?q", " ", "%").
			For("complete"),
		named("", "x").For("complete"),
		// The backlog is empty, or the count of work nearly zero, while more is still to be found.
		site(limit(2), "a:b b:c", instant, instant, instant).For("complete").As(kit.Ties),
		site(limit(2), "a:bc b:d", plain(4)...).For("complete").As(kit.Ties),
		site(limit(2), "a:abb b:ac c:cb", plain(3)...).For("once"),
		site(limit(3), "a:bc b:d c:d", plain(4)...).For("once").As(kit.Ties),
		// A second link finds a page running, and another finds one waiting.
		site(limit(2), "a:bcde b:cde c:bde", quick, quick, slow, quick, quick).For("once"),
		star(limit(2), plain(3)...).For("limit").As(kit.Ties),
		site(limit(2), "a:bc b:d c:ea e:fb", quick, lasts(50*ms), quick, quick, quick, lasts(20*ms)).
			For("keeps-busy").As(kit.Teaching),
		// A page can be taken and finished while its finder is still adding the others, or has yet to count it.
		site(limit(2), "a:bcd", instant, instant, quick, quick).For("keeps-busy").As(kit.Ties),
		// Idle workers must all be woken, and none may have left.
		site(limit(4), "a:b b:cdef", lasts(48*time.Hour), lasts(13370*time.Microsecond), quick, quick, quick, quick).
			For("keeps-busy"),
		star(fanout.Config{Limit: 2, Again: true}, quick).For("isolated"),

		site(limit(1), "", fails).For("fail-fast"),
		star(limit(2), slow, fails, quick).For("fail-fast").As(kit.Ties),
		// A fetch that fails at once does so before the next select, which then has both a slot and a stop ready.
		star(limit(1), instant.Fails(), quick).For("fail-fast").As(kit.Ties),
		star(limit(2), fails, fails, quick).For("fail-fast").As(kit.Ties),
		// A fetch that answers its cancellation with nil frees a slot, and brings new links.
		site(limit(2), "a:bc b:de", instant, yielding, fails, quick, quick).For("fail-fast").As(kit.Ties),
		star(limit(2), stubborn(30*ms).Fails(), fails).For("fail-fast"),
		star(limit(2), protesting, quick.FailsWith(context.Canceled), quick).For("fail-fast"),
		star(limit(2), protesting, quick.FailsWith(context.DeadlineExceeded), quick).For("fail-fast"),
		star(limit(2), slow, quick.FailsWith(tasks.ErrWrapsEOF), quick).For("fail-fast"),
		star(limit(3), stubborn(10*ms).FailsWith(tasks.ErrList).Times(4)...).For("fail-fast"),
		star(limit(3), slow.Reacts(kit.ReturnCtxErr, 20*ms), stubborn(time.Hour), fails, quick).For("no-leaks"),

		star(cancelled(2, kit.BeforeCall, 0), quick).For("cancel"),
		star(cancelled(1, kit.ByDeadline, 0)).For("cancel"),
		star(cancelled(2, kit.ByDeadline, 15*ms), plain(5)...).For("cancel"),
		star(cancelled(2, kit.AheadOfDeadline, 5*ms), plain(3)...).For("cancel").As(kit.Ties),
		star(cancelled(2, kit.WithCause, 10*ms), stubborn(10*ms), yielding, quick).For("cancel").As(kit.Ties),
		site(cancelled(2, kit.ByDeadline, 5*ms), "a:b", stubborn(10*ms), quick).For("cancel"),
		site(limit(1), "a:b", instant.CancelsCaller(), quick).For("cancel").As(kit.Ties),
		star(cancelled(2, kit.ByCancel, 5*ms), stubborn(time.Hour), yielding, quick).For("no-leaks"),

		star(limit(0), quick).For("bad-args"),
		star(limit(-1)).For("bad-args"),
		nilFetch.For("bad-args"),

		// These find a hidden cap on the limit or on the depth, and a buffer that was assumed to be enough.
		star(limit(150), fails.Times(300)...).For("fail-fast").As(kit.Once),
		star(limit(most), plain(most-1)...).For("keeps-busy").As(kit.Once),
		crowded.For("complete").As(kit.Once),
		tree(limit(2), 1, instant.Times(most-1)...).For("complete").As(kit.Once),
		// The first is barely too many for a goroutine each, so that the commonest miss is quick to shrink.
		tree(limit(1), 11, plain(11)...).For("few-goroutines").As(kit.Once),
		tree(limit(2), 8, plain(60)...).For("few-goroutines").As(kit.Once),
		tree(limit(2), 1, plain(30)...).For("few-goroutines").As(kit.Once),
	}
}

func generate(dice *rand.Rand) scenario {
	limit, cancel, scripts := tasks.Random[struct{}](dice)
	links := make([][]int, len(scripts))
	for id := range links {
		// One link makes the page reachable, and the other may make a repeat or a cycle.
		from, other := dice.IntN(max(id, 1)), dice.IntN(2*len(links))
		if id > 0 {
			links[from] = append(links[from], id)
		}
		if other < len(links) {
			links[id] = append(links[id], other)
		}
	}
	return build(fanout.Config{Limit: limit, Cancel: cancel}, scripts, func(id int) []int { return links[id] })
}
