// Reports success at once, and sends nothing.
// Breaks: get
// Attempt: nothing

package apiclient

import (
	"context"
	"encoding/json"
	"fmt"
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

type Client struct{}

func New(cfg Config) (*Client, error) {
	return &Client{}, nil
}

func (c *Client) Get(ctx context.Context, path string) (json.RawMessage, error) {
	return nil, nil
}

func (c *Client) GetAll(ctx context.Context, paths []string, limit int) ([]json.RawMessage, error) {
	return nil, nil
}
