// Equal paths that overlap in one GetAll share a request through singleflight. Semaphores hand out
// the slots and the turn at a rate.Limiter. Bodies come back compacted.
// Choose: Share requests through singleflight when paths often repeat, and each request costs quota.

package apiclient

import (
	"bytes"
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

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"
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
	cfg     Config
	turn    *semaphore.Weighted
	limiter *rate.Limiter

	mu     sync.RWMutex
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
	limiter := rate.NewLimiter(rate.Limit(cfg.PerSecond), cfg.Capacity)
	return &Client{cfg: cfg, turn: semaphore.NewWeighted(1), limiter: limiter}, nil
}

func (c *Client) waitForToken(ctx context.Context) error {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.turn.Release(1)
	for ctx.Err() == nil {
		c.mu.RLock()
		resume := c.resume
		c.mu.RUnlock()
		switch {
		case time.Now().Before(resume):
			sleep(ctx, time.Until(resume))
		case c.limiter.Allow():
			return nil
		default:
			sleep(ctx, max(1, time.Duration((1-c.limiter.Tokens())/c.cfg.PerSecond*float64(time.Second))))
		}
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
	slots := semaphore.NewWeighted(int64(limit))
	var flights singleflight.Group
	var wg sync.WaitGroup
	for i, path := range paths {
		if slots.Acquire(ctx, 1) != nil {
			break
		}
		wg.Go(func() {
			defer slots.Release(1)
			body, err, _ := flights.Do(path, func() (any, error) { return c.Get(ctx, path) })
			if err != nil {
				cancel(err)
			}
			bodies[i] = slices.Clone(body.(json.RawMessage))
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
	var compact bytes.Buffer
	if err := json.Compact(&compact, body); err != nil {
		return nil, err
	}
	return compact.Bytes(), nil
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
