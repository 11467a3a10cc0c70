package main

import (
	"example.com/inflight/solutions/timeout"
	suite "example.com/inflight/solutions/timeout/suite"
)

func main() { suite.Main(timeout.Do) }
