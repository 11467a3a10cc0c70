package cooldown

import "time"

type Cooldown struct{}

func New(gap time.Duration) (*Cooldown, error) { panic("not implemented") }

func (c *Cooldown) Allow(key string) bool { panic("not implemented") }
