package measure

import (
	"fmt"
	"math/rand/v2"
	"regexp"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/check/specimen"
)

// Subject is a specimen with its kata.
type Subject struct {
	specimen.Specimen
	Of *check.Kata
}

// Subjects lists the specimens whose names match. The
// order is a fixed shuffle, so that any first part is a fair share of every kata.
func Subjects(katas []*check.Kata, pattern string) ([]Subject, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf("-specimen: %w", err)
	}
	var subjects []Subject
	for _, kata := range katas {
		for _, s := range kata.Specimens {
			if wanted.MatchString(s.Name) {
				subjects = append(subjects, Subject{s, kata})
			}
		}
	}
	if len(subjects) == 0 {
		return nil, fmt.Errorf("no specimen matches %q; their names are reference, right/NAME and wrong/NAME", pattern)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(subjects), func(i, j int) {
		subjects[i], subjects[j] = subjects[j], subjects[i]
	})
	return subjects, nil
}
