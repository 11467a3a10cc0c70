// Package check proves a kata against its own specimens and mutants. It is behind kata check,
// the project's tests and the measuring tools, so that they all mean the same by a label.
package check

import (
	"context"
	"io/fs"
	"slices"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/internal/host"
	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/engine"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

// Kata is a kata with its specimens.
type Kata struct {
	catalog.Kata
	Specimens []specimen.Specimen // the reference first
	// Progress, unless nil, is told of slow work.
	Progress func(message string)

	harness fs.FS
}

// Open reads a kata's specimens, and checks that their labels name its rules.
func Open(harness fs.FS, kata catalog.Kata) (*Kata, error) {
	specimens, err := specimen.Read(kata)
	if err != nil {
		return nil, err
	}
	for _, s := range specimens {
		if s.Breaks != "" && kata.RuleIndex(s.Breaks) < 0 {
			return nil, s.Faultf("Breaks", "%q is not a rule of this kata; name one from its brief", s.Breaks)
		}
		for _, rule := range s.Misses {
			if !kata.IsStretch(rule) {
				return nil, s.Faultf("Misses", "%q is not a stretch rule, so a right specimen must keep it", rule)
			}
		}
	}
	return &Kata{Kata: kata, Specimens: specimens, harness: harness}, nil
}

// Built is a specimen linked against its suite, to be graded on any number of seeds. It must be closed.
type Built struct {
	*host.Built
	specimen specimen.Specimen
}

// Build links a specimen.
func (k *Kata) Build(ctx context.Context, s specimen.Specimen) Built {
	job := host.Job{Harness: k.harness, Kata: k.strictFor(s), Path: s.Path, Source: s.Source, Progress: k.Progress}
	return Built{job.Build(ctx), s}
}

// strictFor is the kata with the rules that decide a specimen's verdict marked as required. A right specimen
// is held to every rule but those that it says it misses, and a wrong one to the required rules and its own.
func (k *Kata) strictFor(s specimen.Specimen) catalog.Kata {
	strict := k.Kata
	strict.Rules = slices.Clone(k.Rules)
	for i, rule := range strict.Rules {
		if s.Breaks == "" {
			strict.Rules[i].Stretch = slices.Contains(s.Misses, rule.Name)
		} else {
			strict.Rules[i].Stretch = rule.Stretch && rule.Name != s.Breaks
		}
	}
	return strict
}

// Effort says how a specimen is graded.
type Effort struct {
	Seed uint64
	// Whole runs a wrong specimen on past the rule that it names, and explains its failures, as kata grade does.
	Whole   bool
	Without []wire.Strategy
	First   []string // replay tokens, as in grader.Options
}

// Try grades the specimen, and compares the result with its label.
func (b Built) Try(ctx context.Context, effort Effort) Attempt {
	opts := engine.Options{Seed: effort.Seed, Without: effort.Without, First: effort.First}
	if !effort.Whole {
		opts.NoExplaining, opts.StopAt = true, b.specimen.Breaks
	}
	result, err := b.Grade(ctx, opts)
	return Attempt{Specimen: b.specimen, Result: result, Err: err}
}

// Try builds a specimen for one grading.
func (k *Kata) Try(ctx context.Context, s specimen.Specimen, effort Effort) Attempt {
	built := k.Build(ctx, s)
	defer built.Close()
	return built.Try(ctx, effort)
}

// firstFailure grades a solution only until its verdict is lost.
func (k *Kata) firstFailure(ctx context.Context, s specimen.Specimen, seed uint64) (report.Result, error) {
	built := k.Build(ctx, s)
	defer built.Close()
	return built.Grade(ctx, engine.Options{Seed: seed, NoExplaining: true, StopAtFirst: true})
}
