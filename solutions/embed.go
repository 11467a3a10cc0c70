// Package solutions holds what a learner does not open: each built-in kata's reference, suite and specimens.
package solutions

import (
	"embed"
	"path"
)

// Files holds a folder for each kata, and in internal the rules that their suites share.
//
//go:embed */*
var Files embed.FS

// Reference returns the source of a kata's reference solution.
func Reference(kata string) ([]byte, error) {
	return Files.ReadFile(path.Join(kata, kata+".go"))
}
