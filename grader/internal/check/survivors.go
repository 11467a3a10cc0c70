package check

import (
	"io/fs"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
)

// SourcesLine names the right specimens to mutate, so that a new one cannot displace one whose survivors are listed.
const SourcesLine = "# Mutates:"

// Survivors is a kata's list of mutants that still meet the contract.
type Survivors struct {
	Sources []string
	Reasons map[string]string // by the mutant's ID
}

// Survivors reads the kata's list, which is optional.
func (k *Kata) Survivors() (Survivors, error) {
	s := Survivors{Reasons: map[string]string{}}
	text, _ := fs.ReadFile(k.Files, catalog.SurvivorsFile) // it can only be absent
	for i, line := range strings.Split(string(text), "\n") {
		names, namesSources := strings.CutPrefix(line, SourcesLine)
		switch words := strings.Fields(line); {
		case namesSources:
			s.Sources = strings.Fields(strings.ReplaceAll(names, ",", " "))
		case len(words) == 0 || strings.HasPrefix(words[0], "#"):
		case len(words) == 1:
			return s, k.Faultf(catalog.SurvivorsFile, i+1, "after the id, say why the mutant still meets the contract")
		case s.Reasons[words[0]] != "":
			return s, k.Faultf(catalog.SurvivorsFile, i+1, "this id is listed twice; remove one")
		default:
			s.Reasons[words[0]] = strings.Join(words[1:], " ")
		}
	}
	return s, nil
}
