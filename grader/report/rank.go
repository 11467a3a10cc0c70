package report

import (
	"cmp"
	"slices"
	"strings"
)

// ranked orders the results for people: by score, then by tieBreak, then by name.
// The formats for programs keep the order that they were given.
func (r Report) ranked() Report {
	r.Results = slices.Clone(r.Results)
	slices.SortStableFunc(r.Results, func(a, b Result) int {
		return cmp.Or(b.Score-a.Score, b.tieBreak()-a.tieBreak(), compareNames(a.Submission, b.Submission))
	})
	return r
}

// tieBreak orders equal scores, highest first. A failure's stretch rules are ignored, as idle code keeps most of them.
func (r Result) tieBreak() int {
	switch {
	case r.Verdict == Pass:
		stretch, _ := r.tally(false)
		return stretch
	case r.unfinished(): // it may be a real attempt
		return 1
	case r.Verdict == Fail:
		return 0
	}
	return -1 // it has no score to show
}

// compareNames ignores case, and reads digits as numbers, so that c2 comes before c10.
func compareNames(a, b string) int {
	const digits = "0123456789"
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
		if restA == a || restB == b {
			x, y, restA, restB = a[:1], b[:1], a[1:], b[1:]
		}
		if order := cmp.Or(len(x)-len(y), strings.Compare(x, y)); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return len(a) - len(b)
}
