package report

import (
	"cmp"
	"slices"
	"strings"
)

// ranked orders the results for people: by score, then by the stretch rules kept, then by name.
// The formats for programs keep the order that they were given.
func (r Report) ranked() Report {
	r.Results = slices.Clone(r.Results)
	slices.SortStableFunc(r.Results, func(a, b Result) int {
		stretchA, _ := a.tally(false)
		stretchB, _ := b.tally(false)
		if a.Verdict != Pass { // code that does nothing keeps most stretch rules
			stretchA, stretchB = 0, 0
		}
		return cmp.Or(b.Score-a.Score, stretchB-stretchA, compareNames(a.Submission, b.Submission))
	})
	return r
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
