// Package apiclient is the suite of the apiclient kata.
package apiclient

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"example.com/inflight/grader/kit"
)

// Solution is the submission's API.
type Solution struct {
	New func(Config) (Client, error)
	// Status is the code of the *StatusError that an error matches, or 0.
	Status func(error) int
}

// Config has the fields of a solution's Config.
type Config struct {
	BaseURL   string
	HTTP      *http.Client
	Capacity  int
	PerSecond float64
	Attempts  int
}

// Client is what a solution's New returns.
type Client interface {
	Get(ctx context.Context, path string) (json.RawMessage, error)
	GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error)
}

// Main grades a solution.
func Main(solution Solution) {
	// No request may reach a socket, whichever client a solution sends it through.
	http.DefaultTransport, http.DefaultClient.Transport = nowhere{}, nowhere{}

	kit.Suite[config, call]{
		Cases:    cases(),
		Generate: generate,
		Work:     []kit.Work{fansOut, paces},
		Drive:    func(r *kit.Run, s scenario) { drive(r, s, solution) },
		Check:    func(h *kit.History, s scenario) []*kit.Fault { return readTraffic(h, s, solution.Status).check() },
		OnHang:   []string{"rate", "once", "cancel", "quota"},
		// A client that waits for the quota must keep to its rate as well.
		Alone:    map[string][]string{"isolated": nil, "quota": {"rate", "get", "status", "bodies", "retry-after"}},
		Allows:   canFinish,
		Describe: describe,
	}.Main()
}

var (
	fansOut = kit.Work{Did: "sent two requests of one call at once", Shown: func(h *kit.History) bool {
		return len(h.Calls) == 1 && kit.Overlaps.Shown(h)
	}}
	paces = kit.Work{Did: "made a request wait for its time", Shown: func(h *kit.History) bool {
		prompts := map[time.Duration]bool{}
		for _, call := range h.Calls {
			prompts[call.Arrived.At] = true
		}
		for _, request := range h.Callbacks {
			if !prompts[request.Started.At] {
				return true
			}
			prompts[request.Ended.At] = true
		}
		return false
	}}
)

// result is what a call returned. Its bodies are not copied, so that a buffer which is used again shows.
type result struct {
	call   int
	bodies []json.RawMessage
}

// drive is no method of Solution, or each grading would compile the kit's generic types again with the adapter.
func drive(r *kit.Run, s scenario, solution Solution) {
	c, server := s.Config, newServer(r, s)
	config := Config{c.baseURL(), &http.Client{Transport: server}, c.Capacity, c.PerSecond, c.attempts}
	restore := func() {}
	switch c.quirk {
	case nilHTTP:
		// This is for one Get, in a run that overlaps no other.
		config.HTTP, http.DefaultClient.Transport = nil, server
		restore = func() { http.DefaultClient.Transport = nowhere{} }
	case cookieJar:
		config.HTTP.Jar = jar{}
	case slowerSibling:
		slower := config
		slower.Capacity, slower.PerSecond = sibling.Capacity, sibling.PerSecond
		_, _ = solution.New(slower) // other scenarios judge a refusal
	}
	var client Client
	if !r.Construct(func() (err error) { client, err = solution.New(config); return err }) {
		restore()
		return
	}
	if first := s.Actors[0]; len(s.Actors) == 1 && first.Action.all && first.At == 0 {
		r.Backlog(pathLabels(s, 0)...)
	}
	s.Play(r, func(p *kit.Player, c call) {
		defer restore()
		paths, bodies := server.paths[p.ID], make([]json.RawMessage, 1)
		p.Label = callLabel(s, p.ID)
		_ = p.Call(func(ctx context.Context) (err error) {
			if c.all {
				bodies, err = client.GetAll(ctx, paths, c.Limit)
			} else {
				bodies[0], err = client.Get(ctx, paths[0])
			}
			return err
		})
		r.Record(result{p.ID, bodies})
	})
}
