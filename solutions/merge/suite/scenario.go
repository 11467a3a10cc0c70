package merge

import (
	"fmt"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/reader"
	"example.com/inflight/solutions/internal/words"
)

type scenario = kit.Scenario[config, input]

type config struct {
	Cancel   kit.Cancel
	Pace     reader.Pace // the consumer's
	NilFirst bool        // the first value of the first input is nil
}

func (c config) String() string {
	facts := []string{"the consumer is always ready"}
	if pace := c.Pace.String(); pace != "" {
		facts[0] = "the consumer reads " + pace
	}
	if c.Cancel.Kind != kit.Never {
		facts = append(facts, "ctx: "+c.Cancel.String())
	}
	if c.NilFirst {
		facts = append(facts, "a1 is nil")
	}
	return strings.Join(facts, "; ")
}

func (c config) Horizon(int) time.Duration { return c.Cancel.At + c.Pace.From + c.Pace.Pause }

// input offers its first value as its actor arrives, and closes Stays after the last was due.
type input struct {
	Values     int
	Gap, Stays time.Duration
	// Filled puts all the values in the channel's buffer before the call. Otherwise it has no buffer.
	Filled bool
}

func (in input) String() string {
	text := words.Count(in.Values, "value")
	if in.Filled {
		text += " in its buffer"
	} else if in.Gap > 0 && in.Values > 1 {
		text += " " + kit.Clock(in.Gap) + " apart"
	}
	if in.Stays > 0 {
		text += ", open for " + kit.Clock(in.Stays) + " more"
	}
	return text
}

func (in input) Size() int { return in.Values }

func (in input) Horizon(int) time.Duration { return in.Gap + in.Stays }

func closesAt(a kit.Actor[input]) time.Duration {
	if a.Action.Filled {
		return a.At + a.Action.Stays
	}
	return a.At + time.Duration(max(0, a.Action.Values-1))*a.Action.Gap + a.Action.Stays
}

// extent counts the values, and says when the output must be closed: as ctx ends, or else long after all is done.
func extent(s scenario) (values int, due time.Duration) {
	for _, a := range s.Actors {
		values, due = values+a.Action.Values, max(due, closesAt(a))
	}
	if c := s.Config; c.Cancel.Kind == kit.Never {
		return values, due + c.Pace.From + time.Duration(values)*c.Pace.Pause + time.Second
	}
	return values, s.Config.Cancel.At
}

// item is the nth value of an input, from 0.
type item struct{ input, n, instance int }

func (it item) String() string {
	label := kit.Label(it.input)
	if len(label) > 1 {
		label += "/"
	}
	return fmt.Sprint(label, it.n+1, strings.Repeat("'", it.instance))
}

func valueOf(s scenario, it item) any {
	if s.Config.NilFirst && it.input == 0 && it.n == 0 {
		return nil
	}
	return it
}

// itemOf undoes valueOf. It is not ok for a value that no input of this run has.
func itemOf(s scenario, value any, instance int) (it item, ok bool) {
	if value == nil {
		return item{instance: instance}, s.Config.NilFirst && len(s.Actors) > 0 && s.Actors[0].Action.Values > 0
	}
	it, ok = value.(item)
	return it, ok && it.instance == instance && it.input < len(s.Actors)
}

func describe(s scenario) string {
	if len(s.Actors) == 0 {
		return s.String() + "; no inputs"
	}
	return s.String()
}

func summarise(h *kit.History, _ scenario) []string {
	var got []string
	for _, t := range h.Transfers() {
		if !t.Sends && isValue(t) {
			got = append(got, fmt.Sprint(t.Value, " at ", kit.Clock(t.Ended.At)))
		}
	}
	return []string{"received " + strings.Join(got, ", ")}
}
