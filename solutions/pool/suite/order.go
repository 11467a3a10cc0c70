package pool

import (
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/fanout"
)

// order is the rule order, which speaks only of a run in which every task succeeded.
func (h history) order() *kit.Fault {
	failed := h.Find(func(c *kit.Callback) bool { return c.Err != nil })
	switch {
	case len(h.Tasks) == 0, h.Unstarted >= 0, failed != nil, h.Call.Err != nil && h.Stopped():
		return nil
	case h.Call.Err != nil:
		return kit.Faultf("order", "every task succeeded, but Run returned %s in place of the results",
			h.Call.Outcome()).At(h.Call.Returned).
			WithHint("Where does that error come from, if no task gave it and the caller did not cancel?")
	case len(h.Results) != len(h.Tasks):
		return kit.Faultf("order", "Run returned a list of %d for a list of %d", len(h.Results), len(h.Tasks)).
			WithHint(fanout.OrderHint).At(h.Call.Returned)
	}
	got, want := h.values()
	for i := range got {
		if got[i] != want[i] {
			f := kit.Faultf("order", "result %d is %.40q, but task %v gave %q", i, got[i], h.Tasks[i], want[i])
			shown := min(len(got), 8)
			f.Details = []string{fmt.Sprintf("wanted %q", want[:shown]), fmt.Sprintf("got    %.12q", got[:shown])}
			return f.WithHint(fanout.OrderHint).At(h.Call.Returned).On(h.Call.Label)
		}
	}
	return nil
}

// values lists what the results hold, and what they should.
func (h history) values() (got, want []string) {
	for i, result := range h.Results {
		got, want = append(got, result.Value), append(want, h.Value(i))
	}
	return got, want
}

func (h history) summary() []string {
	got, want := h.values()
	if len(got) != len(h.Tasks) || !slices.Equal(got, want) {
		return []string{fmt.Sprintf("results %.12q", got)}
	}
	return []string{fmt.Sprintf("results %q, in input order", got)}
}
