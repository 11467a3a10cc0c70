package bucket

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// Stall is a span in which the first in line could have been granted, and nobody was.
type Stall struct {
	Span
	Waiter Request
	// Event is the grant or departure that ended it.
	Event kit.Moment
	// Stocked is set if the tokens were there before the waiter's turn came.
	Stocked bool
	// Burst is set if they are among those that the bucket starts with.
	Burst bool
}

// Late returns the first stall, or nil. Nothing is late within an excused span.
// Any of those who arrived together may be the first in line, so the largest
// of them sets the time. If all want one token, the order of grants is free.
func (c Config) Late(h *kit.History, requests []Request, excused []Span) *Stall {
	line := slices.Clone(requests)
	slices.SortStableFunc(line, func(a, b Request) int { return cmp.Compare(a.From, b.From) })
	departures := make([]int, len(line))
	for i := range departures {
		departures[i] = i
	}
	slices.SortStableFunc(departures, func(a, b int) int { return cmp.Compare(line[a].To, line[b].To) })
	excused = slices.Clone(excused)
	slices.SortFunc(excused, func(a, b Span) int { return cmp.Compare(a.From, b.From) })

	// Between two departures neither the front of the line nor the time of its tokens can change.
	level, gone := c.Level(h), make([]bool, len(line))
	front, taken, previous := 0, 0, longAgo
	for _, i := range departures {
		for gone[front] {
			front++
		}
		next := line[i]
		if turn := max(previous, line[front].From); h.Later(next.To, turn) {
			waiter := largestAtFront(h, line[front:], gone[front:])
			tokensAt, grace := level.Holds(waiter.Tokens), slack(h, waiter.Tokens)
			if due := pastExcuses(max(turn, tokensAt), grace, excused); next.To-due > grace {
				from := pastExcuses(max(turn, level.Exact().Holds(waiter.Tokens)), grace, excused)
				return &Stall{
					Span: Span{From: from, To: next.To}, Waiter: waiter, Event: next.Event,
					Stocked: tokensAt <= turn, Burst: taken+waiter.Tokens <= c.Capacity,
				}
			}
		}
		if gone[i], previous = true, next.To; next.Granted {
			level.Take(next.To, next.Tokens)
			taken += next.Tokens
		}
	}
	return nil
}

func largestAtFront(h *kit.History, line []Request, gone []bool) Request {
	largest := line[0]
	for i := 1; i < len(line) && h.Tie(line[i].From, line[0].From); i++ {
		if !gone[i] && line[i].Tokens > largest.Tokens {
			largest = line[i]
		}
	}
	return largest
}

func pastExcuses(due, grace time.Duration, excused []Span) time.Duration {
	for _, span := range excused {
		if span.From <= due+grace {
			due = max(due, span.To)
		}
	}
	return due
}

// Fault charges the stall to on-time. No stall is no fault.
func (s *Stall) Fault(h *kit.History) *kit.Fault {
	if s == nil {
		return nil
	}
	hint := "Work out when the missing tokens will exist, fractions included. What wakes the waiter at just that time?"
	if s.Burst {
		hint = "What does a new bucket hold? While that lasts, nobody has anything to wait for."
	}
	return kit.Faultf("on-time", "%s waited %s, though it needed %s and the bucket held enough",
		s.Waiter.Label, h.Between(s.From, s.To), words.Count(s.Waiter.Tokens, "token")).
		WithHint(hint).At(s.Event).During(s.From, s.To).On(s.Waiter.Label)
}
