package main

import (
	"time"

	solution "example.com/kata/cooldown"
	"example.com/kata/cooldown/suite"
)

var construct func(time.Duration) (*solution.Cooldown, error) = solution.New

func main() { suite.Main(func(gap time.Duration) (suite.Cooldown, error) { return construct(gap) }) }
