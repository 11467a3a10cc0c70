// Breaks: spacing
// It looks for the key and then stores it, in two steps.
package cooldown

import (
	"errors"
	"sync"
	"time"
)

type Cooldown struct {
	gap     time.Duration
	cooling sync.Map
}

func New(gap time.Duration) (*Cooldown, error) {
	if gap <= 0 {
		return nil, errors.New("gap must be positive")
	}
	return &Cooldown{gap: gap}, nil
}

func (c *Cooldown) Allow(key string) bool {
	_, cooling := c.cooling.Load(key)
	if !cooling {
		c.cooling.Store(key, true)
		time.AfterFunc(c.gap, func() { c.cooling.Delete(key) })
	}
	return !cooling
}
