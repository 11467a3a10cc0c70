package retry

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

func describe(s scenario) string {
	c := s.Config
	text := fmt.Sprintf("Attempts %d, Base %s, Max %s", c.Attempts, span(c.Base), span(c.Max)) + [...]string{
		halves: ", Jitter halves the wait", triples: ", Jitter triples the wait", zeroes: ", Jitter answers 0",
		negates: ", Jitter negates the wait", flattens: ", Jitter answers 1ms",
		varies: ", Jitter answers a little over half",
	}[c.Jitter]
	if c.Cancel.Kind != kit.Never {
		text += ", " + c.Cancel.String()
	}
	if c.Deadline > 0 {
		text += " ahead of a deadline at " + kit.Clock(c.Deadline)
	}
	var attempts []string
	for _, a := range s.Actors {
		attempts = append(attempts, describeAttempt(a))
	}
	succeeded := slices.ContainsFunc(s.Actors, func(a attempt) bool { return a.Action.Kind == succeeds })
	if !succeeded && len(attempts) < c.Size() {
		attempts = append(attempts, "fails each time")
	}
	return text + "; fn " + strings.Join(attempts, ", then ")
}

func describeAttempt(a attempt) string {
	text := "fails"
	if a.Action.Kind == succeeds {
		text = "succeeds"
	} else if note := a.Action.note(); note != "" {
		text += " with " + note
	}
	if a.Action.NilValue {
		text += " with a nil value"
	}
	if a.Script.Takes > 0 {
		text += " after " + span(a.Script.Takes)
	}
	if a.Script.CancelsCaller {
		text = "cancels ctx and " + text
	}
	return text + [...]string{
		kit.ReturnNil: " (nil if cancelled)", kit.ReturnOwnErr: " (its own error if cancelled)",
		kit.Ignore: " (ignoring ctx)",
	}[a.Script.OnCancel]
}

// note names an error that is not an ordinary one.
func (o outcome) note() string {
	if o.Kind == fails || o.Kind == succeeds {
		return ""
	}
	after := "AfterError(" + span(o.Delay) + ")"
	return [...]string{wrapped: "a wrapped ", joined: "a joined "}[o.Wrapping] + [...]string{
		failsCanceled: "context.Canceled", failsTimedOut: "context.DeadlineExceeded", asksToWait: after,
		failsForGood: "ErrPermanent", failsForGoodAndAsks: "ErrPermanent and " + after,
		failsWithSameText: "an error that only reads like ErrPermanent",
	}[o.Kind]
}

// span shows a wait. Unlike a time on the clock, it may be under a microsecond.
func span(d time.Duration) string {
	if d != 0 && d.Abs() < time.Microsecond {
		return d.String()
	}
	return kit.Clock(d)
}
