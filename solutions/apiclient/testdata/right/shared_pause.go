// A 429 pauses the whole client. Waiters form no line: each sleeps until the next token and
// competes for it. Error bodies are drained, and paths start last first.
// Choose: Pause the whole client when a 429 speaks for the account, and not just for one path.

package apiclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"sync"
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
	cfg      Config
	interval time.Duration

	mu     sync.Mutex
	full   time.Time
	resume time.Time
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
	interval := time.Duration(math.Round(float64(time.Second) / cfg.PerSecond))
	return &Client{cfg: cfg, interval: interval, full: time.Now()}, nil
}

func (c *Client) waitForToken(ctx context.Context) error {
	for ctx.Err() == nil {
		c.mu.Lock()
		now := time.Now()
		if c.full.Before(now) {
			c.full = now
		}
		wait := c.full.Sub(now) - time.Duration(c.cfg.Capacity-1)*c.interval
		if c.resume.After(now) {
			wait = max(wait, c.resume.Sub(now))
		}
		if wait <= 0 {
			c.full = c.full.Add(c.interval)
			c.mu.Unlock()
			return nil
		}
		c.mu.Unlock()
		sleep(ctx, wait)
	}
	return ctx.Err()
}

func (c *Client) pauseUntil(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.After(c.resume) {
		c.resume = t
	}
}

func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	for range c.cfg.Attempts {
		resp, err := c.send(ctx, path)
		if err != nil {
			return nil, fmt.Errorf("get %s: %w", path, err)
		}
		if resp.StatusCode != http.StatusTooManyRequests {
			return readJSON(resp)
		}
		c.pauseUntil(time.Now().Add(retryAfter(resp.Header.Get("Retry-After"))))
		_, _ = io.Copy(io.Discard, resp.Body)
		resp.Body.Close()
	}
	return nil, fmt.Errorf("get %s: %w", path, &StatusError{Code: http.StatusTooManyRequests})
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

func (c *Client) GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	if limit < 1 {
		return nil, fmt.Errorf("apiclient: limit is %d, must be at least 1", limit)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	bodies := make([]json.RawMessage, len(paths))
	slots := make(chan struct{}, limit)
	var wg sync.WaitGroup
	for i, path := range slices.Backward(paths) {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			body, err := c.Get(ctx, path)
			if err != nil {
				cancel(err)
			}
			bodies[i] = body
		})
	}
	wg.Wait()

	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return bodies, nil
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
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
