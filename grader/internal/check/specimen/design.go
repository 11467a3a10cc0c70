package specimen

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/internal/teaching"
)

var designLabels = regexp.MustCompile(`(?m)^(//\n)?//\s*(Choose|Misses):.*\n`)

// Designs lists the right specimens that say when to choose them. The others only probe the suite's fairness.
func Designs(kata catalog.Kata) ([]teaching.Design, error) {
	all, err := readSide(kata, "right")
	var designs []teaching.Design
	for _, s := range all {
		if choose, _ := s.label("Choose"); choose != "" {
			designs = append(designs, teaching.Design{
				Name: strings.ReplaceAll(path.Base(s.Name), "_", " "), Choose: choose, Misses: s.Misses,
				Source: bytes.TrimLeft(designLabels.ReplaceAll(s.Source, nil), "\n"),
			})
		}
	}
	return designs, err
}
