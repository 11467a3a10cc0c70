// Package strict has the kit's rules for a call that fails, as they apply in a kata where
// no call may give up ahead of its deadline, and a call's own arguments can be invalid.
package strict

import (
	"cmp"
	"context"
	"errors"

	"example.com/inflight/grader/kit"
)

// CheckCancel is the rule cancel. A deadline counts only once it has come.
func CheckCancel(r kit.Callers) *kit.Fault {
	// Only a context that can end, or a callback that gets one, can break the rule.
	all := r.All
	r.All = nil
	for i := range all {
		if all[i].Cancel.Kind != kit.Never || all[i].Callback != nil {
			r.All = append(r.All, all[i])
		}
	}
	return cmp.Or(r.CheckCancel(), r.Each(func(c kit.Caller) *kit.Fault {
		early := c.Cancel.Kind == kit.ByDeadline && !c.Served.Happened() && !r.CancelledBy(c, c.Returned.At)
		if !early || !errors.Is(c.Err, context.DeadlineExceeded) {
			return nil
		}
		return kit.Faultf("cancel", "%v gave up at %v, ahead of its deadline at %v", c, c.Returned, c.Cancel.At).
			At(c.Returned).WithHint("Until its context ends, a caller is like any other.")
	}))
}

// Left reports whether the caller returned, unserved, with the error of a context that had ended.
func Left(r kit.Callers, c kit.Caller) bool {
	return !c.Served.Happened() && c.Err != nil && r.CancelledBy(c, c.Returned.At) && c.ReportsCancel(c.Err)
}

// CheckRefused is the rule bad-args, for one call among valid ones, whose callbacks may run.
func CheckRefused(h *kit.History, call *kit.Call, what string) *kit.Fault {
	alone := kit.History{Slack: h.Slack}
	return alone.CheckRefused(call, what)
}
