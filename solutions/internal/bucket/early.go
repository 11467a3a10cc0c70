package bucket

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// Excess is the grants of a span that saw more than the bucket can give.
type Excess struct {
	config Config
	Span
	Grants []Request
}

// Early checks every span, and returns the first to end with too many tokens granted, or nil.
func (c Config) Early(h *kit.History, requests []Request) *Excess {
	grants := grantsInOrder(requests)

	// The worst span that ends at a grant begins where the bucket was last full.
	full, first := longAgo, 0
	for i, g := range grants {
		if full <= g.To {
			full, first = g.To, i
		}
		full += c.Refill(g.Tokens) - slack(h, g.Tokens)
		if full-g.To <= c.Refill(c.Capacity) {
			continue
		}
		end := i + 1
		for end < len(grants) && grants[end].To == g.To {
			end++
		}
		return &Excess{c, Span{From: grants[first].To, To: g.To}, grants[first:end]}
	}
	return nil
}

// SurelyEarly is Early for grants that may have come at any moment of their requests: a span counts only
// the requests that lie wholly inside it. It is quadratic, and meant for a few.
func (c Config) SurelyEarly(h *kit.History, requests []Request) *Excess {
	grants := grantsInOrder(requests)
	for i, last := range grants {
		latestFirst := slices.Clone(grants[:i+1])
		slices.SortStableFunc(latestFirst, func(a, b Request) int { return cmp.Compare(b.From, a.From) })
		var refill time.Duration
		for _, first := range latestFirst {
			refill += c.Refill(first.Tokens) - slack(h, first.Tokens)
			if refill-(last.To-first.From) > c.Refill(c.Capacity) {
				outside := func(g Request) bool { return g.From < first.From || g.To > last.To }
				return &Excess{c, Span{From: first.From, To: last.To}, slices.DeleteFunc(grants, outside)}
			}
		}
	}
	return nil
}

func grantsInOrder(requests []Request) []Request {
	grants := slices.DeleteFunc(slices.Clone(requests), func(r Request) bool { return !r.Granted })
	slices.SortStableFunc(grants, func(a, b Request) int {
		return cmp.Or(cmp.Compare(a.To, b.To), a.Event.Seq-b.Event.Seq)
	})
	return grants
}

// Fault charges the excess to rate, given what is counted and what became of it: "token" and "granted".
// No excess is no fault.
func (e *Excess) Fault(thing, done string) *kit.Fault {
	if e == nil {
		return nil
	}
	total, lanes := 0, []string{}
	for _, g := range slices.Backward(e.Grants) {
		total += g.Tokens
		lanes = append(lanes, g.Label)
	}
	when := "from " + kit.Clock(e.From) + " to " + kit.Clock(e.To)
	if kit.Clock(e.From) == kit.Clock(e.To) {
		when = "at " + kit.Clock(e.To)
	}
	// Rounded down, so that it never reads as the very number that was granted.
	allowed := math.Floor((float64(e.config.Capacity)+e.config.PerSecond*(e.To-e.From).Seconds())*1e3+1e-4) / 1e3
	f := kit.Faultf("rate", "%s were %s %s, where %s allows %v",
		words.Count(total, thing), done, when, e.config, min(allowed, float64(total)-1e-3))
	f.Hint = "Checking for a token and taking it must be one step. " +
		"And can time be paid for twice, or while the bucket is full?"
	return f.At(e.Grants[len(e.Grants)-1].Event).During(e.From, e.To).On(lanes...)
}
