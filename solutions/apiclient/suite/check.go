package apiclient

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

func (t *traffic) check() []*kit.Fault {
	for _, c := range t.callers {
		if c.all && c.Limit < 1 {
			return []*kit.Fault{t.CheckRefused(c.Call, fmt.Sprint("limit ", c.Limit))}
		}
	}
	faults := t.firstWrongStage()
	switch t.config.quirk {
	case repeatedPath:
		return []*kit.Fault{firstOf(faults, "order")}
	case overlapping:
		return []*kit.Fault{t.sharedByCalls(firstOf(faults, "keeps-busy", "order", "once", "get"))}
	case slowerSibling:
		return []*kit.Fault{pacedBySibling(firstOf(faults, "rate"))}
	}
	if slices.ContainsFunc(t.exchanges, (*exchange).spendsQuota) {
		// A quota wait ends with its context, like any other.
		faults = append(faults, cmp.Or(t.overQuota(), firstOf(faults, "cancel").As("quota")))
	}
	if t.Hung {
		return faults
	}
	twice, outlived := firstOf(faults, "once"), t.outlived()
	return append([]*kit.Fault{
		t.overLimit(), t.overRate(), outlived, cmp.Or(twice, outlived, t.bodyLeftOpen()), cmp.Or(twice, t.earlyRetry()),
	}, faults...)
}

// firstWrongStage goes from what was sent, to what was returned, to when. A fault
// at one stage makes nonsense of the next, so only that stage's are listed.
func (t *traffic) firstWrongStage() (faults []*kit.Fault) {
	if f := t.strayRequest(); f != nil {
		return []*kit.Fault{f}
	}
	stages := [][]func(*caller) *kit.Fault{
		{t.surplusRequest}, {t.notDerived, t.missedStop, t.wrongResult}, {t.lateReturn},
	}
	for _, stage := range stages {
		for _, c := range t.callers {
			for _, check := range stage {
				if f := check(c); f != nil {
					faults = append(faults, f)
				}
			}
		}
		if len(faults) > 0 {
			return faults
		}
	}
	return []*kit.Fault{t.lateRequest()}
}

// firstOf picks a fault for the first of the rules that has one.
func firstOf(faults []*kit.Fault, rules ...string) *kit.Fault {
	for _, rule := range rules {
		if i := slices.IndexFunc(faults, func(f *kit.Fault) bool { return f != nil && f.Rule == rule }); i >= 0 {
			return faults[i]
		}
	}
	return nil
}

// sharedByCalls charges a fault to isolated, in a scenario where each call would be trivial alone.
func (t *traffic) sharedByCalls(f *kit.Fault) *kit.Fault {
	if f == nil || len(t.callers) < 2 {
		return nil
	}
	f.Message = fmt.Sprintf("with %s of GetAll under way, %s", words.Count(len(t.callers), "call"), f.Message)
	return f.As("isolated").
		WithHint("Slots, results and errors belong to one call of GetAll. Which of them does the Client hold?")
}

// pacedBySibling charges a late request to isolated, if it waited for the other client's next token.
func pacedBySibling(f *kit.Fault) *kit.Fault {
	if f == nil || f.To < sibling.Refill(1)/2 {
		return nil
	}
	f.Message = "with a slower client on the same HTTP, " + f.Message
	return f.As("isolated").WithHint("The http.Client belongs to the caller, who may share it. " +
		"Does New change it, or keep anything outside the Client?")
}
