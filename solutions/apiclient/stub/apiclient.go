// Package apiclient is a polite client for a rate-limited JSON API. README.md has the rules.
package apiclient

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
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
type Client struct{}

// New returns a Client whose bucket is full, or an error if cfg is invalid.
func New(cfg Config) (*Client, error) {
	panic("not implemented")
}

// Get returns the JSON at path, which starts with a slash. After a 429 it waits as long as the
// server asks and tries again.
func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	panic("not implemented")
}

// GetAll gets every path, at most limit at a time, and returns the bodies in the order of paths.
// The first error cancels the rest; GetAll waits for them and then returns that error.
func (c *Client) GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	panic("not implemented")
}
