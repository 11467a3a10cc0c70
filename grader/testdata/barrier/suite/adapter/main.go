// The adapter hands a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	solution "example.com/kata/barrier"
	"example.com/kata/barrier/suite"
)

var construct func(int) (*solution.Barrier, error) = solution.New

func main() { suite.Main(func(limit int) (suite.Barrier, error) { return construct(limit) }) }
