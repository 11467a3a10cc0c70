// Stops watching the context once it has seen that a wait ends before the deadline.
// Breaks: cancel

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

type Config struct {
	BaseURL   string
	HTTP      *http.Client
	Capacity  int
	PerSecond float64
	Attempts  int
}

type StatusError struct {
	Code int
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("unexpected HTTP status %d", e.Code)
}

type Client struct {
	cfg  Config
	turn chan struct{}

	mu       sync.Mutex
	tokens   float64
	refilled time.Time
	resume   time.Time
}

func New(cfg Config) (*Client, error) {
	switch {
	case cfg.BaseURL == "":
		return nil, errors.New("apiclient: BaseURL is empty")
	case cfg.Capacity < 1:
		return nil, fmt.Errorf("apiclient: Capacity is %d, must be at least 1", cfg.Capacity)
	case cfg.PerSecond <= 0 || math.IsNaN(cfg.PerSecond) || math.IsInf(cfg.PerSecond, 0):
		return nil, fmt.Errorf("apiclient: PerSecond is %v, must be finite and above 0", cfg.PerSecond)
	case cfg.Attempts < 1:
		return nil, fmt.Errorf("apiclient: Attempts is %d, must be at least 1", cfg.Attempts)
	}
	if cfg.HTTP == nil {
		cfg.HTTP = http.DefaultClient
	}
	return &Client{
		cfg:      cfg,
		turn:     make(chan struct{}, 1),
		tokens:   float64(cfg.Capacity),
		refilled: time.Now(),
	}, nil
}

func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	for attempt := 1; ; attempt++ {
		resp, err := c.send(ctx, path)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode != http.StatusTooManyRequests || attempt == c.cfg.Attempts {
			return readJSON(resp)
		}
		resp.Body.Close()
		sleep(ctx, retryAfter(resp.Header.Get("Retry-After")))
	}
}

func (c *Client) GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	if limit < 1 {
		return nil, fmt.Errorf("apiclient: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	bodies := make([]json.RawMessage, len(paths))
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(limit, len(paths)) {
		wg.Go(func() {
			for {
				i := int(next.Add(1)) - 1
				if i >= len(paths) {
					return
				}
				body, err := c.Get(ctx, paths[i])
				if err != nil {
					cancel(fmt.Errorf("get %s: %w", paths[i], err))
					return
				}
				bodies[i] = body
			}
		})
	}
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return bodies, nil
}

func (c *Client) send(ctx context.Context, path string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.cfg.BaseURL+path, nil)
	if err != nil {
		return nil, err
	}
	if err := c.waitForToken(ctx); err != nil {
		return nil, err
	}
	resp, err := c.cfg.HTTP.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.Header.Get("X-RateLimit-Remaining") == "0" {
		if reset, err := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil {
			c.pauseUntil(time.Unix(reset, 0))
		}
	}
	return resp, nil
}

func (c *Client) waitForToken(ctx context.Context) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for ctx.Err() == nil {
		wait, ok := c.tryTake()
		if ok {
			return nil
		}
		sleep(ctx, wait)
	}
	return ctx.Err()
}

func (c *Client) tryTake() (wait time.Duration, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if now.Before(c.resume) {
		return c.resume.Sub(now), false
	}
	c.tokens = min(c.tokens+now.Sub(c.refilled).Seconds()*c.cfg.PerSecond, float64(c.cfg.Capacity))
	c.refilled = now
	if c.tokens < 1 {
		nanos := math.Ceil((1 - c.tokens) / c.cfg.PerSecond * float64(time.Second))
		return time.Duration(min(nanos, float64(time.Hour))), false
	}
	c.tokens--
	return 0, true
}

func (c *Client) pauseUntil(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.After(c.resume) {
		c.resume = t
	}
}

func readJSON(resp *http.Response) (json.RawMessage, error) {
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return nil, &StatusError{Code: resp.StatusCode}
	}
	if resp.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, err
	}
	if !json.Valid(body) {
		return nil, errors.New("apiclient: response body is not JSON")
	}
	return body, nil
}

func retryAfter(header string) time.Duration {
	const maxSeconds = uint64(math.MaxInt64 / time.Second)
	if seconds, err := strconv.ParseUint(header, 10, 64); err == nil && seconds <= maxSeconds {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return time.Second
}

func sleep(ctx context.Context, d time.Duration) {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) > d {
		time.Sleep(d)
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
