// A rate.Limiter and an errgroup. It ignores the quota headers.
// Misses: quota
// Choose: Use a rate.Limiter and an errgroup in everyday code, if the server sends no quota headers.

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
	"time"

	"golang.org/x/sync/errgroup"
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
	limiter *rate.Limiter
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
	return &Client{cfg, rate.NewLimiter(rate.Limit(cfg.PerSecond), cfg.Capacity)}, nil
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
	bodies := make([]json.RawMessage, len(paths))
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(limit)
	for i, path := range paths {
		g.Go(func() (err error) {
			bodies[i], err = c.Get(ctx, path)
			return err
		})
	}
	return bodies, g.Wait()
}

func (c *Client) send(ctx context.Context, path string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.cfg.BaseURL+path, nil)
	if err != nil {
		return nil, err
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return nil, err
	}
	return c.cfg.HTTP.Do(req)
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
