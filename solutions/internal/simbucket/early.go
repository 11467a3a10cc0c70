package bucket

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/grader/timeline"
	"example.com/inflight/solutions/internal/words"
)

// Excess is the grants of a span that saw more than the bucket can give.
type Excess struct {
	config Config
	timeline.Window
	Grants []Request
}

// Early checks every span, and returns the first to end with too many tokens granted, or nil.
func (c Config) Early(h *sim.History, requests []Request) *Excess {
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
		return &Excess{c, timeline.Window{From: grants[first].To, To: g.To}, grants[first:end]}
	}
	return nil
}

// SurelyEarly is Early for grants that may have come at any moment of their requests: a span counts only
// the requests that lie wholly inside it. It is quadratic, and meant for a few.
func (c Config) SurelyEarly(h *sim.History, requests []Request) *Excess {
	grants := grantsInOrder(requests)
	for i, last := range grants {
		latestFirst := slices.Clone(grants[:i+1])
		slices.SortStableFunc(latestFirst, func(a, b Request) int { return cmp.Compare(b.From, a.From) })
		var refill time.Duration
		for _, first := range latestFirst {
			refill += c.Refill(first.Tokens) - slack(h, first.Tokens)
			if refill-(last.To-first.From) > c.Refill(c.Capacity) {
				outside := func(g Request) bool { return g.From < first.From || g.To > last.To }
				return &Excess{c, timeline.Window{From: first.From, To: last.To}, slices.DeleteFunc(grants, outside)}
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

// Violation words the excess, given what is counted and what became of it: "token" and "granted".
func (e *Excess) Violation(thing, done string) *sim.Violation {
	from, to := e.From, e.To
	v := &sim.Violation{From: from, To: to, Event: e.Grants[len(e.Grants)-1].Event,
		Hint: "Checking for a token and taking it must be one step. And can time be paid for twice, or while the bucket is full?"}
	total := 0
	for _, g := range slices.Backward(e.Grants) {
		total += g.Tokens
		v.Lanes = append(v.Lanes, g.Label)
	}
	when := "from " + timeline.Clock(from) + " to " + timeline.Clock(to)
	if timeline.Clock(from) == timeline.Clock(to) {
		when = "at " + timeline.Clock(to)
	}
	// Rounded down, so that it never reads as the very number that was granted.
	allowed := math.Floor((float64(e.config.Capacity)+e.config.PerSecond*(to-from).Seconds())*1e3+1e-4) / 1e3
	v.Message = fmt.Sprintf("%s were %s %s, where %s allows %v", words.Count(total, thing), done, when, e.config, min(allowed, float64(total)-1e-3))
	return v
}
