package settled

import "example.com/inflight/grader/kit"

const recoveryHint = "A recovered panic ends the function that deferred the recovery. " +
	"What else was that function to do?"

// halted finds a failure or panic after which nothing started, though tasks were left.
func (h history) halted() *kit.Fault {
	c := h.Find(func(c *kit.Callback) bool {
		return c.Failed() && !h.Later(h.Callbacks[len(h.Callbacks)-1].Started.At, c.Ended.At)
	})
	if c == nil || h.Stopped() || h.Unstarted < 0 {
		return nil
	}
	rule, how := "all-run", "failed"
	hint := "A failure is just one more result. What does the goroutine that ran it do next?"
	if c.Panicked {
		rule, how, hint = "panic", "panicked", recoveryHint
	}
	left := kit.Label(h.Unstarted)
	return kit.Faultf(rule, "%v %s at %v, and %s never started", c, how, c.Ended, left).
		WithHint(hint).At(h.Call.Returned).During(c.Ended.At, c.Ended.At).On(left)
}

// keepsBusy charges to panic a slot that is idle from a panic on. A slow progress may hold tasks up.
func (h history) keepsBusy() *kit.Fault {
	if h.progress.Takes > 0 {
		return nil
	}
	f, panicked := h.KeepsBusy(), h.Find(func(c *kit.Callback) bool { return c.Panicked })
	if f != nil && panicked != nil && h.Tie(f.From, panicked.Ended.At) {
		f.As("panic").WithHint(recoveryHint).On(panicked.Label).Message = panicked.Label + " panicked, and " + f.Message
	}
	return f
}
