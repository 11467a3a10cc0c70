// Package timebox stops waiting for a slow function. README.md has the rules.
package timebox

import (
	"context"
	"time"
)

// Do runs fn and returns what it returns, unless limit passes or ctx ends first.
// Then Do returns an error at once, and fn is left to finish by itself.
func Do[T any](ctx context.Context, limit time.Duration, fn func() (T, error)) (T, error) {
	panic("not implemented")
}
