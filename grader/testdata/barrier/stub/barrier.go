// Package barrier releases callers in groups.
package barrier

import "context"

type Barrier struct{}

func New(n int) (*Barrier, error) { panic("not implemented") }

func (b *Barrier) Wait(ctx context.Context) error { panic("not implemented") }
