package grader

import (
	"context"

	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/report"
)

// CheckOptions adjust Kata.Check.
type CheckOptions struct {
	// Seeds is how many the reference and the right specimens must pass on. At least one is used.
	Seeds int
	// Mutants is the most mutants of the reference to grade.
	Mutants int
	// Progress, unless nil, is told of each step.
	Progress func(message string)
}

// Check proves the kata: its brief, kata.json and suite list the same rules, the reference and the right specimens
// pass, the stub fails, and each wrong specimen fails the rule that it names. It then grades mutants of the reference.
// It keeps every core busy. What is wrong with the kata is in the proof; an error means that there is no proof.
func (k Kata) Check(ctx context.Context, opts CheckOptions) (report.Proof, error) {
	spec, err := k.opened()
	if err != nil {
		return report.Proof{}, err
	}
	opts.Seeds = max(opts.Seeds, 1)
	return check.Prove(ctx, harness, spec, check.Options(opts))
}
