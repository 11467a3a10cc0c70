package apiclient

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/bucket"
	"example.com/inflight/solutions/internal/words"
)

type (
	// A scenario is one client, and its actors are the calls of it.
	scenario = kit.Scenario[config, call]
	actor    = kit.Actor[call]
)

type config struct {
	bucket.Config
	attempts int
	quirk    quirk
}

// quirk is something unusual about a scenario, as its description puts it.
type quirk string

const (
	noBaseURL     quirk = ", no BaseURL"
	nilHTTP       quirk = ", HTTP nil"
	awkwardURL    quirk = ", a URL that cleaning or escaping would change"
	repeatedPath  quirk = ", the first path listed twice"
	overlapping   quirk = ", calls of GetAll that overlap"
	cookieJar     quirk = ", HTTP with a cookie jar" // the server wants a cookie that only HTTP itself adds
	slowerSibling quirk = ", after a slower client was made with the same HTTP"
)

// sibling is the bucket of that slower client.
var sibling = bucket.Config{Capacity: 1, PerSecond: 1}

func (c config) String() string {
	return c.Config.String() + ", " + words.Count(c.attempts, "attempt") + string(c.quirk)
}

func (c config) Invalid() string {
	switch {
	case c.quirk == noBaseURL:
		return "an empty BaseURL"
	case c.attempts < 1:
		return fmt.Sprint("Attempts ", c.attempts)
	}
	return c.Config.Invalid()
}

func (c config) Size() int { return c.Capacity }

// Horizon lets the turn of each cancelled request go unused. No case has more of them waiting in one call.
func (c config) Horizon(calls int) time.Duration {
	const mostWaiting = 3
	return c.Refill(mostWaiting*calls + 1)
}

func (c config) baseURL() string {
	switch c.quirk {
	case noBaseURL:
		return ""
	case awkwardURL:
		return "https://api.invalid:8443/v2"
	}
	return "http://api.invalid"
}

// paths is what a call asks for, given its pathLabels.
func (c config) paths(id int, labels []string) []string {
	switch {
	case len(labels) == 0 && id == 0:
		return nil // so that both nil and empty are tried
	case c.quirk == repeatedPath:
		return append(labels, labels[0])
	case c.quirk == awkwardURL:
		return []string{labels[0] + "//x%2Fy/?z=1&q=a%20b"}
	}
	return labels
}

// call is a Get, or with all a GetAll.
type call struct {
	all bool
	// Paths are dealt out as the paths are first requested, so that a scenario works in any order of starting.
	Paths []replies
	Limit int
}

// replies answer one path's requests. The last one repeats.
type replies []reply

// String is empty, since the replies are noted on the lanes of the paths.
func (call) String() string { return "" }

func (c call) Size() int { return max(len(c.Paths), c.Limit) }

func (c call) Horizon(int) (longest time.Duration) {
	for _, path := range c.Paths {
		for _, r := range path {
			longest = max(longest, r.takes+r.stalls+r.cleanup, r.retryAfter.wait, r.resetIn)
		}
	}
	return longest
}

// canFinish reports whether there are calls, and each that may be told to wait for ever is cancelled.
func canFinish(s scenario) bool {
	return len(s.Actors) > 0 && !slices.ContainsFunc(s.Actors, func(a actor) bool {
		endless := func(r reply) bool { return r.retryAfter.orLonger }
		return !a.Action.all && a.Cancel.Kind == kit.Never && slices.ContainsFunc(a.Action.Paths[0], endless)
	})
}

// pathLabels names a call's paths. No two in a scenario share a name.
func pathLabels(s scenario, id int) []string {
	first := 0
	for _, a := range s.Actors[:id] {
		first += len(a.Action.Paths)
	}
	labels := make([]string, len(s.Actors[id].Action.Paths))
	for i := range labels {
		labels[i] = "/" + strings.TrimPrefix(kit.Label(first+i), "#")
	}
	return labels
}

// callLabel names a call's lane. A Get shares that of its requests.
func callLabel(s scenario, id int) string {
	if !s.Actors[id].Action.all {
		return pathLabels(s, id)[0]
	}
	if earlier := slices.DeleteFunc(slices.Clone(s.Actors[:id]), isGet); len(earlier) > 0 {
		return "GetAll#" + strconv.Itoa(len(earlier)+1)
	}
	return "GetAll"
}

func isGet(a actor) bool { return !a.Action.all }

func describe(s scenario) string {
	if s.Config.Invalid() != "" {
		return s.Config.String()
	}
	return s.Config.String() + "; " + firstFew(len(s.Actors), "; ", func(id int) string {
		a, c, text := s.Actors[id], s.Actors[id].Action, "Get "+callLabel(s, id)
		if c.all {
			text = fmt.Sprintf("%s of %s with limit %d", callLabel(s, id), words.Count(len(c.Paths), "path"), c.Limit)
		}
		if text += " at " + kit.Clock(a.At); len(c.Paths) > 0 {
			text += " (" + firstFew(len(c.Paths), ", ", func(i int) string { return c.Paths[i].String() }) + ")"
		}
		if a.Cancel.Kind != kit.Never {
			text += ", " + a.Cancel.String()
		}
		return text
	})
}

func (r replies) String() string {
	return firstFew(len(r), " then ", func(i int) string { return r[i].String() })
}

// firstFew joins the descriptions of the first few of n things.
func firstFew(n int, separator string, describe func(int) string) string {
	const most = 5
	var parts []string
	for i := range min(n, most) {
		parts = append(parts, describe(i))
	}
	if n > most {
		parts = append(parts, fmt.Sprint(n-most, " more"))
	}
	return strings.Join(parts, separator)
}
