package cooldown

import (
	"errors"
	"sync"
	"time"
)

type Cooldown struct {
	gap  time.Duration
	mu   sync.Mutex
	next map[string]time.Time
}

func New(gap time.Duration) (*Cooldown, error) {
	if gap <= 0 {
		return nil, errors.New("gap must be positive")
	}
	return &Cooldown{gap: gap, next: map[string]time.Time{}}, nil
}

func (c *Cooldown) Allow(key string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if now.Before(c.next[key]) {
		return false
	}
	c.next[key] = now.Add(c.gap)
	return true
}
