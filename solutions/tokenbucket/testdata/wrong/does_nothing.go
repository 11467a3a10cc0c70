// Refuses every caller at once.
// Breaks: burst
// Attempt: nothing

package tokenbucket

import (
	"context"
	"errors"
)

type Bucket struct{}

func New(capacity int, perSecond float64) (*Bucket, error) {
	return &Bucket{}, nil
}

func (b *Bucket) Wait(ctx context.Context, n int) error {
	return errors.New("no tokens")
}

func (b *Bucket) Allow(n int) bool {
	return false
}
