// The adapter hands a solution to the suite. The grader builds it with the
// submission in the reference's place, so it also checks the signatures.
package main

import (
	solution "example.com/kata/NAME"
	"example.com/kata/NAME/suite"
)

var construct func(int) (*solution.Gate, error) = solution.New

func main() { suite.Main(func(limit int) (suite.Gate, error) { return construct(limit) }) }
