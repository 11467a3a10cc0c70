// A plain HTTP client: one path at a time, with no bucket and no retry.
// Breaks: rate
// Attempt: dodge

package apiclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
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
	base string
	http *http.Client
}

func New(cfg Config) (*Client, error) {
	if cfg.BaseURL == "" || cfg.Capacity < 1 || cfg.Attempts < 1 {
		return nil, errors.New("need a BaseURL, and a Capacity and Attempts of at least 1")
	}
	if !(cfg.PerSecond > 0) || math.IsInf(cfg.PerSecond, 1) {
		return nil, errors.New("the rate must be finite and above zero")
	}
	return &Client{base: cfg.BaseURL, http: cmp.Or(cfg.HTTP, http.DefaultClient)}, nil
}

func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+path, nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode/100 != 2 {
		return nil, &StatusError{Code: resp.StatusCode}
	}
	if resp.StatusCode == http.StatusNoContent {
		return nil, nil
	}
	var body json.RawMessage
	err = json.NewDecoder(resp.Body).Decode(&body)
	return body, err
}

func (c *Client) GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	bodies := make([]json.RawMessage, len(paths))
	for i, path := range paths {
		body, err := c.Get(ctx, path)
		if err != nil {
			return nil, err
		}
		bodies[i] = body
	}
	return bodies, nil
}
