// After queueing for the bucket, a request returns if its context is cancelled, without asking
// whether select gave it the turn. A turn won at that moment is never given back, and every later
// request hangs.
// Breaks: rate

package apiclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

// Config describes an API and how hard a Client may use it.
type Config struct {
	BaseURL   string       // with no trailing slash
	HTTP      *http.Client // nil means http.DefaultClient
	Capacity  int          // the most tokens the bucket holds; each request takes one
	PerSecond float64      // tokens added to the bucket each second
	Attempts  int          // the most requests that one Get sends
}

// A StatusError reports a response whose status is not 2xx.
type StatusError struct {
	Code int
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("unexpected HTTP status %d", e.Code)
}

// A Client fetches JSON from one API, within a rate limit. It is safe for concurrent use.
type Client struct {
	cfg  Config
	cost time.Duration // the refill time of one token
	full time.Duration // the refill time of the whole bucket
	turn chan struct{} // held by the request at the head of the queue

	mu     sync.Mutex
	credit time.Duration // the tokens in the bucket, as refill time
	last   time.Time     // when credit was last brought up to date
	reset  time.Time     // nothing is sent before this
}

// New returns a Client whose bucket is full, or an error if cfg is invalid.
func New(cfg Config) (*Client, error) {
	if cfg.BaseURL == "" || cfg.Capacity < 1 || cfg.Attempts < 1 || !(cfg.PerSecond > 0) || math.IsInf(cfg.PerSecond, 0) {
		return nil, errors.New("apiclient: invalid config")
	}
	if cfg.HTTP == nil {
		cfg.HTTP = http.DefaultClient
	}
	c := &Client{cfg: cfg, turn: make(chan struct{}, 1), last: time.Now()}
	c.cost = time.Duration(math.Ceil(float64(time.Second) / cfg.PerSecond))
	c.full = c.cost * time.Duration(cfg.Capacity)
	c.credit = c.full
	return c, nil
}

// admit waits until a request may be sent.
func (c *Client) admit(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case c.turn <- struct{}{}:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	defer func() { <-c.turn }()
	for {
		wait := c.take()
		if wait == 0 {
			return nil
		}
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// take takes a token and returns 0, or returns how long to wait before trying again.
func (c *Client) take() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	c.credit = min(c.credit+now.Sub(c.last), c.full)
	c.last = now
	if wait := max(c.cost-c.credit, c.reset.Sub(now)); wait > 0 {
		return wait
	}
	c.credit -= c.cost
	return 0
}

// noteQuota holds back the client if h says that its quota is used up.
func (c *Client) noteQuota(h http.Header) {
	secs, err := strconv.ParseInt(h.Get("X-RateLimit-Reset"), 10, 64)
	if err != nil || h.Get("X-RateLimit-Remaining") != "0" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if t := time.Unix(secs, 0); t.After(c.reset) {
		c.reset = t
	}
}

// Get returns the JSON at path. After a 429 it waits as long as the server asks and tries again.
func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	for attempt := 1; ; attempt++ {
		req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.cfg.BaseURL+path, nil)
		if err != nil {
			return nil, err
		}
		if err := c.admit(ctx); err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		resp, err := c.cfg.HTTP.Do(req)
		if err != nil {
			return nil, errors.Join(err, ctx.Err())
		}
		c.noteQuota(resp.Header)
		if resp.StatusCode != http.StatusTooManyRequests || attempt == c.cfg.Attempts {
			return decode(ctx, resp)
		}
		again := time.Now().Add(retryAfter(resp.Header.Get("Retry-After")))
		resp.Body.Close()
		if err := sleep(ctx, time.Until(again)); err != nil {
			return nil, err
		}
	}
}

// decode returns the outcome of a final response, and closes its body.
func decode(ctx context.Context, resp *http.Response) (json.RawMessage, error) {
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return nil, &StatusError{Code: resp.StatusCode}
	}
	if resp.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, errors.Join(err, ctx.Err())
	}
	if !json.Valid(body) {
		return nil, errors.New("apiclient: body is not JSON")
	}
	return body, nil
}

// retryAfter returns the wait that a Retry-After value asks for.
func retryAfter(value string) time.Duration {
	if n, err := strconv.ParseUint(value, 10, 64); err == nil && n <= uint64(math.MaxInt64/time.Second) {
		return time.Duration(n) * time.Second
	}
	if t, err := http.ParseTime(value); err == nil {
		return max(time.Until(t), 0)
	}
	return time.Second
}

// sleep waits for d, or until ctx is cancelled.
func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// GetAll gets every path, at most limit at a time, and returns the bodies in the order of paths.
func (c *Client) GetAll(parent context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	if limit < 1 {
		return nil, errors.New("apiclient: limit must be at least 1")
	}
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	results := make([]json.RawMessage, len(paths))
	var (
		wg    sync.WaitGroup
		next  atomic.Int64
		once  sync.Once
		first error
	)
	for range min(limit, len(paths)) {
		wg.Go(func() {
			for parent.Err() == nil && ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= len(paths) {
					return
				}
				body, err := c.Get(ctx, paths[i])
				if err != nil {
					once.Do(func() { first = err })
					cancel()
					return
				}
				results[i] = body
			}
		})
	}
	wg.Wait()
	if err := errors.Join(first, parent.Err()); err != nil {
		return nil, err
	}
	return results, nil
}
