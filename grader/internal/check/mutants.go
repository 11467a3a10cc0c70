package check

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"example.com/inflight/grader/internal/check/mutation"
	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/report"
)

// Mutant is a right specimen with one change.
type Mutant struct {
	ID     string // KATA/SOURCE/FUNCTION/OPERATOR/WORDS
	Of     specimen.Specimen
	Source []byte
	// Sampled is set if it is among those that were asked for.
	Sampled bool
}

// Diff is the change, as the hunks of a unified diff.
func (m Mutant) Diff() string {
	_, hunks, _ := strings.Cut(string(diff.Diff("", m.Of.Source, "", m.Source)), "@@")
	return "@@" + hunks
}

// Mutants lists all of a right specimen's mutants that compile, and samples up to n of them.
func (k *Kata) Mutants(ctx context.Context, s specimen.Specimen, n int, seed uint64) ([]Mutant, error) {
	built := k.Build(ctx, s)
	defer built.Close()
	if built.Err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, built.Err)
	}
	// The packages that its build compiled give the types of its imports, so this needs no module.
	checker := mutation.NewChecker(func(path string) (io.ReadCloser, error) {
		return os.Open(built.Program.Archive(path))
	})
	all, err := checker.Mutants(s.Source)
	if err != nil {
		return nil, fmt.Errorf("cannot mutate %s: %w; if Go is newer than kata, build kata again with it", s.Path, err)
	}
	sampled := map[string]bool{}
	for _, m := range mutation.Sample(all, n, seed) {
		sampled[m.ID] = true
	}
	var mutants []Mutant
	for _, m := range all {
		id := path.Join(k.Name, path.Base(s.Name), m.ID)
		mutants = append(mutants, Mutant{ID: id, Of: s, Source: m.Text, Sampled: sampled[m.ID]})
	}
	return mutants, nil
}

// Survives reports whether a mutant keeps every rule that its source keeps.
func (k *Kata) Survives(ctx context.Context, m Mutant, seed uint64) (bool, error) {
	mutated := m.Of
	mutated.Source = m.Source
	result, err := k.firstFailure(ctx, mutated, seed)
	return result.Verdict == report.Pass, err
}
