package check

import (
	"context"
	"fmt"

	"example.com/inflight/grader/internal/check/specimen"
	"example.com/inflight/grader/report"
)

// largestFix is the most lines that a hunt's patch may add and remove. More would not be one bug.
const largestFix = 12

func (p *prover) tryHunts() error {
	hunts, err := specimen.Hunts(p.kata.Kata)
	if err != nil || len(hunts) == 0 {
		return err
	}
	claim := fmt.Sprintf("each hunt's patch is small, and makes its specimen pass (%d)", len(hunts))
	p.Progress("Checking that " + claim + ".")
	problems := make([]string, len(hunts))
	p.each(len(hunts), func(i int) { problems[i] = p.kata.HuntProblem(p.ctx, hunts[i]) })
	p.claim(claim, problems...)
	return p.ctx.Err()
}

// HuntProblem says why a hunt's patch is not a small fix that passes, or is empty.
func (k *Kata) HuntProblem(ctx context.Context, hunt specimen.Hunt) string {
	if hunt.Changed > largestFix {
		return fmt.Sprintf("%s adds and removes %d lines, and the most is %d; choose a specimen with a smaller bug",
			hunt.Path, hunt.Changed, largestFix)
	}
	// The label makes the hunt's rule decide, even if it is a stretch rule.
	fixed := specimen.Specimen{Path: k.SolutionFile(), Source: hunt.Fixed, Breaks: hunt.Breaks}
	result, err := k.firstFailure(ctx, fixed, firstSeed)
	if err != nil {
		return fmt.Sprintf("%s gives a file that got no verdict: %s", hunt.Path, describe(err))
	} else if result.Verdict == report.Pass {
		return ""
	}
	return withBrokenRules(hunt.Path+" gives a file that still fails", result)
}
