// Package apiclient is the hidden suite of the apiclient kata.
package apiclient

import (
	"context"
	"encoding/json"
	"net/http"

	"example.com/inflight/grader/sim"
	bucket "example.com/inflight/solutions/internal/simbucket"
)

// Solution is the submission's API.
type Solution struct {
	New func(Config) (Client, error)
	// Status is the code of the *StatusError that an error matches, or 0.
	Status func(error) int
}

// Config has the fields of a solution's Config.
type Config struct {
	bucket.Config
	BaseURL  string
	HTTP     *http.Client
	Attempts int
}

// Client is what a solution's New returns.
type Client interface {
	Get(ctx context.Context, path string) (json.RawMessage, error)
	GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error)
}

type seen struct {
	server *server
	// results are kept as they were returned, so that a buffer which is used again shows.
	results [][]json.RawMessage
}

var siblingBucket = bucket.Config{Capacity: 1, PerSecond: 1}

type trace = sim.Trace[scenario, seen]

// Main grades a solution.
func Main(solution Solution) {
	// No request may reach a socket, whichever client a solution sends it through.
	http.DefaultTransport, http.DefaultClient.Transport = nowhere{}, nowhere{}

	read := sim.ReadOnce(func(t trace) *traffic { return readTraffic(t, solution.Status) })
	on := func(check func(*traffic) *sim.Violation) func(trace) *sim.Violation {
		return func(t trace) *sim.Violation { return check(read(t)) }
	}
	suite := sim.Suite[scenario, seen]{
		Named: named(), Generate: generate, Teaching: teaching, Drive: solution.drive, Backlog: scenario.backlog,
		Rules: []sim.Rule[scenario, seen]{
			{Name: "limit", Check: on((*traffic).limit)},
			{Name: "bodies", Check: on((*traffic).bodies)},
			{Name: "rate", Check: on((*traffic).early)},
			{Name: "retry-after", Check: on((*traffic).retriesEarly)},
			{Name: "no-leaks", Check: on((*traffic).outlived)},
			{Name: "bad-args", Check: on((*traffic).badArgs)},
			{Name: "isolated", Check: on((*traffic).isolated)},
			{Name: "quota", Check: on((*traffic).quota), OnHang: true},
		},
	}
	for _, rule := range []rule{ruleGet, ruleStatus, ruleRate, ruleRetryAfter, ruleKeepsBusy, ruleOrder, ruleEmpty, ruleOnce, ruleFailFast, ruleCancel} {
		suite.Rules = append(suite.Rules, sim.Rule[scenario, seen]{
			Name: string(rule), Check: on(func(t *traffic) *sim.Violation { return t.faults[rule] }),
			OnHang: rule == ruleRate || rule == ruleOnce || rule == ruleCancel,
		})
	}
	suite.Main()
}

func (solution Solution) drive(r *sim.Run, s scenario, seen *seen) {
	seen.server, seen.results = newServer(r, s), make([][]json.RawMessage, len(s.calls))
	config := Config{Config: s.Config, BaseURL: s.baseURL(), Attempts: s.attempts}
	if s.quirk == nilHTTP {
		// This is for one Get, in a run that has no twin.
		http.DefaultClient.Transport = seen.server
		defer func() { http.DefaultClient.Transport = nowhere{} }()
	} else {
		config.HTTP = &http.Client{Transport: seen.server}
	}
	switch s.quirk {
	case cookieJar:
		config.HTTP.Jar = jar{}
	case sibling:
		slower := config
		slower.Config = siblingBucket
		_, _ = solution.New(slower) // other scenarios judge a refusal
	}
	var client Client
	built := r.Construct(func() (err error) {
		client, err = solution.New(config)
		return err
	})
	if !built || s.invalid() != "" {
		return
	}
	play := func(id int) {
		c, paths := s.calls[id], s.pathsOf(id)
		_ = r.Call(s.plan(id), func(ctx context.Context) (err error) {
			if c.all {
				seen.results[id], err = client.GetAll(ctx, paths, c.limit)
				return err
			}
			body, err := client.Get(ctx, paths[0])
			seen.results[id] = []json.RawMessage{body}
			return err
		})
	}
	for id := 1; id < len(s.calls); id++ {
		r.Go(func() { play(id) })
	}
	play(0)
}
