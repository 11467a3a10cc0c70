package apiclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
)

var (
	errSevered = errors.New("connection lost in the body")
	errNowhere = errors.New("sent through the wrong http.Client")
)

// nowhere stands in for the default transport.
type nowhere struct{}

func (nowhere) RoundTrip(*http.Request) (*http.Response, error) { return nil, errNowhere }

// jar marks the requests that went through its http.Client, and not just that client's transport.
type jar struct{}

func (jar) SetCookies(*url.URL, []*http.Cookie) {}
func (jar) Cookies(*url.URL) []*http.Cookie     { return []*http.Cookie{{Name: "session", Value: "1"}} }

// server is an http.RoundTripper that plays a scenario's replies in memory.
type server struct {
	run         *sim.Run
	routes      map[string]*route // by URL
	ids         sim.Counter
	wantsCookie bool

	requests sim.Log[request]
	closed   sim.Log[int]
	strays   sim.Log[string] // requests that no call asked for
}

// route is one path of one call.
type route struct {
	call, index int
	label       string
	scripts     []script     // of its call
	dealt       *sim.Counter // how many of those have been given to a path
	script      sim.Counter  // 1 more than the index of its own
	attempts    sim.Counter
}

// request ties the works with that ID, a round trip and perhaps a stalled body, to their path.
type request struct {
	id    int
	route *route
	reply reply
}

func newServer(r *sim.Run, s scenario) *server {
	srv := &server{run: r, routes: make(map[string]*route, s.paths()), wantsCookie: s.quirk == cookieJar}
	for id, c := range s.calls {
		paths, dealt := s.pathsOf(id), new(sim.Counter)
		for i, label := range s.labelsOf(id) {
			srv.routes[s.baseURL()+paths[i]] = &route{call: id, index: i, label: label, scripts: c.scripts, dealt: dealt}
		}
	}
	return srv
}

func (r *route) nextReply() reply {
	attempt := r.attempts.Next()
	if attempt == 0 {
		r.script.Add(r.dealt.Add(1))
	}
	script := r.scripts[max(0, r.script.Add(0)-1)]
	return script[min(attempt, len(script)-1)]
}

func (s *server) bodyOf(label string, r reply) string {
	return r.body(label + strings.Repeat("'", s.run.Instance))
}

// RoundTrip refuses a dead context, as a real transport does: http.Client does not.
func (s *server) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if s.wantsCookie && req.Header.Get("Cookie") == "" {
		return nil, errNowhere
	}
	route := s.routes[req.URL.String()]
	if route == nil || req.Method != http.MethodGet && req.Method != "" {
		s.strays.Add(s.run, fmt.Sprintf("%.10s %.80s", req.Method, req.URL))
		return nil, errors.New("no such route")
	}
	id, reply := s.ids.Next(), route.nextReply()
	s.requests.Add(s.run, request{id, route, reply})
	work := sim.Script{ID: id, Label: route.label, Note: reply.gist(), Takes: reply.takes, Err: reply.err, OnCancel: reply.onCancel, Cleanup: reply.cleanup}
	if err := s.play(ctx, work); err != nil {
		return nil, err
	}
	return &http.Response{
		Status: fmt.Sprint(reply.status, " ", http.StatusText(reply.status)), StatusCode: reply.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Request: req, Header: reply.header(time.Now()), ContentLength: reply.length(),
		Body: &body{server: s, ctx: ctx, request: request{id, route, reply}, text: s.bodyOf(route.label, reply)},
	}, nil
}

func (s *server) play(ctx context.Context, work sim.Script) error {
	err := s.run.Work(ctx, work)
	if err != nil && err != work.Err {
		return context.Cause(ctx)
	}
	return err
}

// body comes in two halves, and cannot be read once it is closed or its context has ended.
type body struct {
	request
	server *server
	ctx    context.Context
	text   string
	offset int
	err    error
	closes sim.Counter
}

func (b *body) Read(p []byte) (int, error) {
	half := len(b.text) / 2
	switch {
	case b.closes.Add(0) > 0:
		return 0, http.ErrBodyReadAfterClose
	case b.err != nil || len(p) == 0:
		return 0, b.err
	case b.offset == len(b.text):
		return 0, io.EOF
	case b.ctx.Err() != nil:
		return 0, context.Cause(b.ctx)
	case b.offset == half && b.reply.stalls > 0:
		if b.err = b.server.play(b.ctx, sim.Script{ID: b.id, Label: b.route.label, Takes: b.reply.stalls}); b.err != nil {
			return 0, b.err
		}
	}
	end := half
	if b.offset >= half {
		if end = len(b.text); b.reply.content == severed {
			b.err = errSevered
			return 0, b.err
		}
	}
	n := copy(p, b.text[b.offset:end])
	b.offset += n
	return n, nil
}

func (b *body) Close() error {
	if b.closes.Next() == 0 {
		b.server.closed.Add(b.server.run, b.id)
	}
	return nil
}
