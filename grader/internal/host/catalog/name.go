package catalog

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
)

var kataName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)

// reserved are the names that mean something to the go command.
var reserved = []string{"main", "init", "internal", "vendor", "testdata", "documentation"}

// CheckName says why a kata cannot have a name, if it cannot.
func CheckName(name string) error {
	switch {
	case !kataName.MatchString(name):
		return fmt.Errorf("%q cannot name a kata, as it also names a Go package; "+
			"use lower-case letters and digits, as in gate or ratelimit2", name)
	case token.IsKeyword(name) || slices.Contains(reserved, name):
		return fmt.Errorf("%q cannot name a kata, as Go already uses that word; choose another", name)
	}
	return nil
}
