package apiclient

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	bucket "example.com/inflight/solutions/internal/simbucket"
	"example.com/inflight/solutions/internal/simpler"
	"example.com/inflight/solutions/internal/words"
)

// scenario is one client, and at least one call of it.
type scenario struct {
	bucket.Config
	attempts int
	calls    []call
	quirk    quirk
}

// quirk is something unusual about a scenario.
type quirk int

const (
	plain quirk = iota
	noBaseURL
	nilHTTP
	awkwardURL   // cleaning, escaping or resolving it would change it
	repeatedPath // GetAll lists its first path again at the end
	apart        // calls of GetAll overlap, and nothing else can go wrong
	cookieJar    // the server wants a cookie that only HTTP itself adds
	sibling      // a slower client was made first, with the same HTTP
)

// call is a Get, or a GetAll.
type call struct {
	at     time.Duration
	cancel sim.Cancel
	all    bool
	limit  int
	// scripts has one for each path. They are dealt as the paths are first
	// requested, so that a scenario bites in any order of starting.
	scripts []script
}

// script is the replies to one path's requests. The last one repeats.
type script []reply

func (s scenario) baseURL() string {
	switch s.quirk {
	case noBaseURL:
		return ""
	case awkwardURL:
		return "https://api.invalid:8443/v2"
	}
	return "http://api.invalid"
}

// invalid words the argument that New must refuse, or is empty.
func (s scenario) invalid() string {
	switch {
	case s.quirk == noBaseURL:
		return "an empty BaseURL"
	case s.attempts < 1:
		return fmt.Sprint("Attempts ", s.attempts)
	}
	return s.Invalid()
}

// labelsOf names a call's paths. No two in a scenario share a name.
func (s scenario) labelsOf(id int) []string {
	first := 0
	for _, c := range s.calls[:id] {
		first += len(c.scripts)
	}
	labels := make([]string, len(s.calls[id].scripts))
	for i := range labels {
		labels[i] = "/" + strings.TrimPrefix(sim.Label(first+i), "#")
	}
	return labels
}

func (s scenario) pathsOf(id int) []string {
	paths := s.labelsOf(id)
	switch {
	case len(paths) == 0 && id == 0:
		return nil // so that both nil and empty are tried
	case s.quirk == repeatedPath && len(paths) > 0:
		return append(paths, paths[0])
	case s.quirk == awkwardURL:
		for i := range paths {
			paths[i] += "//x%2Fy/?z=1&q=a%20b"
		}
	}
	return paths
}

func (s scenario) plan(id int) sim.CallPlan {
	c := s.calls[id]
	plan := sim.CallPlan{ID: id, At: c.at, Cancel: c.cancel, Label: "GetAll"}
	if !c.all {
		plan.Label = s.labelsOf(id)[0] // a Get shares the lane of its requests
	} else if earlier := slices.DeleteFunc(slices.Clone(s.calls[:id]), func(c call) bool { return !c.all }); len(earlier) > 0 {
		plan.Label += "#" + strconv.Itoa(len(earlier)+1)
	}
	return plan
}

func (s scenario) backlog() []string {
	if len(s.calls) == 1 && s.calls[0].all && s.calls[0].at == 0 {
		return s.labelsOf(0)
	}
	return nil
}

func (s scenario) paths() (total int) {
	for _, c := range s.calls {
		total += len(c.scripts)
	}
	return total
}

func (s scenario) Size() int {
	size := max(s.paths(), s.Capacity)
	for _, c := range s.calls {
		size = max(size, c.limit)
	}
	return size
}

func (s scenario) Horizon() time.Duration {
	var longest time.Duration
	for _, c := range s.calls {
		longest = max(longest, c.at, c.cancel.At)
		for _, script := range c.scripts {
			for _, r := range script {
				longest = max(longest, r.takes+r.stalls+r.cleanup, r.retryAfter.wait, r.resetIn)
			}
		}
	}
	// The turn of each cancelled request may go unused.
	return longest + s.Refill(s.paths()+1)
}

func (s scenario) String() string {
	text := s.Config.String() + ", " + words.Count(s.attempts, "attempt") + [...]string{
		noBaseURL: ", no BaseURL", nilHTTP: ", HTTP nil", repeatedPath: ", the first path listed twice",
		cookieJar: ", HTTP with a cookie jar", sibling: ", after a slower client was made with the same HTTP",
	}[s.quirk]
	if s.invalid() != "" {
		return text
	}
	return text + "; " + some(len(s.calls), "; ", s.describe)
}

func (s scenario) describe(id int) string {
	c := s.calls[id]
	text := "Get " + s.plan(id).Label + " at " + timeline.Clock(c.at)
	if c.all {
		text = fmt.Sprintf("%s of %s with limit %d at %s", s.plan(id).Label, words.Count(len(c.scripts), "path"), c.limit, timeline.Clock(c.at))
	}
	if len(c.scripts) > 0 {
		text += " (" + some(len(c.scripts), ", ", func(i int) string { return c.scripts[i].String() }) + ")"
	}
	if c.cancel.Kind != sim.Never {
		text += ", " + c.cancel.String()
	}
	return text
}

func (s script) String() string {
	return some(len(s), " then ", func(i int) string { return s[i].String() })
}

// some joins the words for the first few of n things.
func some(n int, separator string, word func(int) string) string {
	const most = 5
	var parts []string
	for i := range min(n, most) {
		parts = append(parts, word(i))
	}
	if n > most {
		parts = append(parts, fmt.Sprint(n-most, " more"))
	}
	return strings.Join(parts, separator)
}

func (s scenario) Smaller() []scenario {
	var all []scenario
	for _, calls := range slices.Concat(sim.Fewer(s.calls), sim.Simpler(s.calls, call.simpler)) {
		if len(calls) > 0 {
			smaller := s
			smaller.calls = calls
			all = append(all, smaller)
		}
	}
	return all
}

func (c call) simpler() []call {
	var all []call
	add := func(change func(*call)) {
		changed := c
		change(&changed)
		all = append(all, changed)
	}
	if c.cancel.Kind != sim.Never && !slices.ContainsFunc(c.scripts, script.endless) {
		add(func(c *call) { c.cancel = sim.Cancel{} })
	}
	if c.at > 0 && c.cancel.Kind == sim.Never {
		add(func(c *call) { c.at = 0 })
	}
	if c.all {
		for _, scripts := range sim.Fewer(c.scripts) {
			add(func(c *call) { c.scripts = scripts })
		}
		for _, limit := range sim.Lower(c.limit) {
			add(func(c *call) { c.limit = limit })
		}
	}
	for _, scripts := range sim.Simpler(c.scripts, script.simpler) {
		add(func(c *call) { c.scripts = scripts })
	}
	for _, cancel := range simpler.Cancels(c.cancel, c.at) {
		add(func(c *call) { c.cancel = cancel })
	}
	for _, at := range simpler.Durations(c.at) {
		add(func(c *call) {
			if c.cancel.Kind > sim.Before {
				c.cancel.At += at - c.at
			}
			c.at = at
		})
	}
	return all
}

// endless reports whether a right client may wait for ever unless it is cancelled.
func (s script) endless() bool {
	return slices.ContainsFunc(s, func(r reply) bool { return r.retryAfter.orLonger })
}

func (s script) simpler() []script {
	var all []script
	if len(s) > 1 {
		all = []script{s[1:], s[:1]}
	} else if plainest := ok(s[0].takes); s[0] != plainest {
		all = []script{{plainest}}
	}
	for _, replies := range sim.Simpler(s, reply.simpler) {
		all = append(all, replies)
	}
	return all
}

func (r reply) simpler() []reply {
	var all []reply
	for _, takes := range simpler.Durations(r.takes) {
		all = append(all, r.after(takes))
	}
	for _, pause := range simpler.Durations(r.stalls) {
		all = append(all, r.stalling(pause))
	}
	return all
}
