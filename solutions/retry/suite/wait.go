package retry

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/inflight/grader/kit"
	"example.com/inflight/solutions/internal/words"
)

// wait is the wait after failure k, as it was wanted and as it was seen.
type wait struct {
	k            int
	length, seen time.Duration
	// rule is the one that sets its length, and why says how.
	rule, why string
	// cut is set if no attempt ended it, so that it may have been longer than seen.
	cut, wrong bool
	// given says what Jitter was asked, if that is the fault. The wait itself may have come out right.
	given string
}

// wanted is the wait after failure k, if Jitter answers as given.
func (j *judge) wanted(k int, answer time.Duration) wait {
	backoff := j.backoff(k)
	switch o := j.outcome(k); {
	case o.Kind == asksToWait:
		return wait{k: k, length: max(o.Delay, 0), rule: "retry-after", why: "AfterError(" + span(o.Delay) + ")"}
	case j.Jitter != noJitter:
		return wait{k: k, length: max(answer, 0), rule: "jitter", why: "Jitter(" + span(backoff) + ")"}
	case backoff == j.Max:
		return wait{k: k, length: backoff, rule: "backoff", why: "Max"}
	}
	return wait{k: k, length: backoff, rule: "backoff", why: "Base × " + strconv.FormatInt(1<<(k-1), 10)}
}

// answers reports whether a call of Jitter was about failure k.
func (j *judge) answers(call jitterCall, k int) bool {
	// The sign comes first, as the difference of two huge waits can overflow.
	return call.given >= 0 && j.Tie(call.given, j.backoff(k))
}

// longestWanted is the wait after failure k, when it is not known which answer of Jitter was to be used.
func (j *judge) longestWanted(k int) wait {
	answer := j.Jitter.answer(j.backoff(k), 0)
	for _, call := range j.unused {
		if j.answers(call.Value, k) {
			answer = max(answer, call.Value.answer)
		}
	}
	return j.wanted(k, answer)
}

// waited judges the wait between two attempts. Spare calls of Jitter are
// allowed, so any answer to the right question will do, but each only once.
func (j *judge) waited(c, next *kit.Callback) *kit.Fault {
	k, seen := c.ID, next.Started.At-c.Ended.At
	wanted := j.longestWanted(k)
	right := j.Tie(seen, wanted.length)
	if wanted.rule == "jitter" {
		used := slices.IndexFunc(j.unused, func(call kit.Entry[jitterCall]) bool {
			return call.Seq < next.Started.Seq && j.answers(call.Value, k) && j.Tie(seen, max(call.Value.answer, 0))
		})
		if right = used >= 0; right {
			wanted = j.wanted(k, j.unused[used].Value.answer)
			j.unused = slices.Delete(j.unused, used, used+1)
		}
	}
	if wanted.seen = seen; !right {
		f := j.wrongWait(wanted, c)
		f.Event = cmp.Or(f.Event, next.Started)
		return f
	}
	j.waits = append(j.waits, wanted)
	return nil
}

func (j *judge) wrongWait(wanted wait, c *kit.Callback) *kit.Fault {
	until := c.Ended.At + wanted.seen
	f := kit.Faultf(wanted.rule, "after failure %d the wait was %s, not %s", c.ID, wanted.shown(), span(wanted.length))
	switch wanted.rule {
	case "retry-after":
		f.Hint = "The *AfterError may be wrapped. Its Delay is the whole wait: no cap, no jitter and no backoff."
	case "backoff":
		f.Rule, f.Hint = j.whyBackoff(c.ID, wanted.seen, "backoff")
	case "jitter":
		wanted.given = j.explainJitter(f, c.ID, until)
	}
	wanted.wrong = true
	j.waits = append(j.waits, wanted)
	return f.During(c.Ended.At, until).On(c.Label)
}

// explainJitter completes the fault of the wait after failure k. If Jitter
// was not asked the right question by the end of it, it returns what it was asked.
func (j *judge) explainJitter(f *kit.Fault, k int, until time.Duration) (given string) {
	asked := slices.DeleteFunc(slices.Clone(j.unused), func(call kit.Entry[jitterCall]) bool {
		return j.Later(call.At, until) || k < len(j.Callbacks) && call.Seq > j.Callbacks[k].Started.Seq
	})
	switch {
	case slices.ContainsFunc(asked, func(call kit.Entry[jitterCall]) bool { return j.answers(call.Value, k) }):
		f.Hint = "Jitter's answer is the whole wait, even if it is zero or above Max. Below zero, there is no wait."
		return ""
	case len(asked) == 0:
		f.Message = fmt.Sprintf("after failure %d Jitter was not called", k)
		f.Hint = "Every wait that is not a Retry-After goes through Jitter, at the cap too."
		return "no call"
	}
	last := asked[len(asked)-1]
	given, f.Event = span(last.Value.given), last.Moment
	f.Message = fmt.Sprintf("after failure %d Jitter was given %s, not %s", k, given, span(j.backoff(k)))
	f.Rule, f.Hint = j.whyBackoff(k, last.Value.given, "jitter")
	return given
}

// whyBackoff chooses a rule and a hint for a backoff that came out as got. The rule is broken whatever
// this says; recognising the usual slips only keeps one bug from failing three rules.
func (j *judge) whyBackoff(k int, got time.Duration, rule string) (blamed, hint string) {
	is := func(d time.Duration) bool { return got >= 0 && j.Tie(got, d) }
	askedToWait := slices.ContainsFunc(j.waits, func(w wait) bool { return w.rule == "retry-after" })
	fedBack := slices.ContainsFunc(j.waits, func(w wait) bool {
		return w.rule == "jitter" && is(config{Base: w.length, Max: j.Max}.backoff(k-w.k+1))
	})
	switch {
	case fedBack:
		return "jitter", "Jitter's answer is for one wait only. The doubling goes on from what it was given."
	case j.backoff(k) > year, k > 30:
		return "backoff", "Enough doubling overflows an int64. Compare with Max before the number gets that far."
	case is(j.backoff(k + 1)):
		return "backoff", "The wait after the first failure is Base itself."
	case is(min(j.Base*time.Duration(k), j.Max)):
		return "backoff", "Each wait is twice the one before it, up to Max."
	case askedToWait && (rule == "backoff" || is(j.backoff(k-1))) && got <= j.Max:
		return "retry-after", "A Retry-After replaces one wait. The doubling goes on beneath it, as if it had not come."
	case rule == "jitter":
		return rule, "Jitter is given the very wait that there would be without it, after the cap."
	case got > j.Max:
		return rule, "No backoff is longer than Max."
	}
	return rule, "A wait is counted from the failure before it. It is Base at first, and doubles up to Max."
}

func (w wait) shown() string {
	if w.cut {
		return "at least " + span(w.seen)
	}
	return span(w.seen)
}

// table sets the last few waits that were wanted beside those that were seen.
func (j *judge) table() []string {
	const most = 5
	if len(j.waits) == 0 {
		return nil
	}
	rows := [][]string{{"wait after", "set by", "wanted", "seen"}}
	for _, w := range j.waits[max(0, len(j.waits)-most):] {
		row := []string{fmt.Sprint("failure ", w.k), w.why, span(w.length), w.shown()}
		if w.given != "" {
			row = []string{row[0], "Jitter's argument", span(j.backoff(w.k)), w.given}
		}
		if w.wrong {
			row[len(row)-1] += " ✗"
		}
		rows = append(rows, row)
	}
	return words.Table(rows)
}
