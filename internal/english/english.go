// Package english holds the grammar that messages share.
package english

import "strconv"

// Count gives a number of things: "1 card", "2 cards".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
