package apiclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"example.com/inflight/grader/kit"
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
	run         *kit.Run
	paths       [][]string        // by call
	routes      map[string]*route // by URL
	ids         kit.Counter
	wantsCookie bool
}

// route is one path of one call.
type route struct {
	call, index int
	label       string
	choices     []replies    // of its call
	dealt       *kit.Counter // how many of those have been given to a path
	chosen      kit.Counter  // 1 more than the index of its own
	attempts    kit.Counter
}

// What the server records.
type (
	// request ties the callbacks with that ID, a round trip and perhaps a stalled body, to their path.
	request struct {
		id    int
		route *route
		reply *reply
	}
	closedBody   int    // the ID of its request
	strayRequest string // one that no call asked for
)

func newServer(r *kit.Run, s scenario) *server {
	srv := &server{run: r, routes: map[string]*route{}, wantsCookie: s.Config.quirk == cookieJar}
	for id, a := range s.Actors {
		labels, dealt := pathLabels(s, id), new(kit.Counter)
		srv.paths = append(srv.paths, s.Config.paths(id, labels))
		for i, label := range labels {
			url := s.Config.baseURL() + srv.paths[id][i]
			srv.routes[url] = &route{call: id, index: i, label: label, choices: a.Action.Paths, dealt: dealt}
		}
	}
	return srv
}

func (r *route) nextReply() *reply {
	attempt := r.attempts.Next()
	if attempt == 0 {
		r.chosen.Add(r.dealt.Add(1))
	}
	own := r.choices[r.chosen.Add(0)-1]
	return &own[min(attempt, len(own)-1)]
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
		s.run.Record(strayRequest(fmt.Sprintf("%.10s %.80s", req.Method, req.URL)))
		return nil, errors.New("no such route")
	}
	reply := route.nextReply()
	sent := request{s.ids.Next(), route, reply}
	s.run.Record(sent)
	script := kit.Script{Takes: reply.takes, Err: reply.err, OnCancel: reply.onCancel, Cleanup: reply.cleanup}
	if err := s.play(ctx, sent, script); err != nil {
		return nil, err
	}
	response := &http.Response{
		Status: strconv.Itoa(reply.status) + " " + http.StatusText(reply.status), StatusCode: reply.status,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Request: req, Header: reply.header(time.Now()),
		Body: &body{request: sent, server: s, ctx: ctx, text: reply.body(route.label, s.run.Instance)},
	}
	if !reply.bodiless() {
		response.ContentLength = -1 // unknown, as a chunked body's is
	}
	return response, nil
}

func (s *server) play(ctx context.Context, r request, script kit.Script) error {
	err := s.run.Callback(ctx, kit.Lane{ID: r.id, Label: r.route.label, Note: r.reply.note()}, script)
	if err != nil && err != script.Err {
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
	closes kit.Counter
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
		if b.err = b.server.play(b.ctx, b.request, kit.Script{Takes: b.reply.stalls}); b.err != nil {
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
		b.server.run.Record(closedBody(b.id))
	}
	return nil
}
