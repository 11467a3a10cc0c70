package keylock

import (
	"cmp"
	"slices"
	"time"

	"example.com/inflight/grader/kit"
)

type history struct {
	kit.Callers
	actors []kit.Actor[request]
}

func (h history) keys(id int) []string { return h.actors[id].Action.Keys }

func check(run *kit.History, s scenario) []*kit.Fault {
	if s.Config.load != noLoad {
		return []*kit.Fault{checkMemory(run)}
	}
	h := history{kit.ServedByCallback(run, s.Actors), s.Actors}
	// Once the keys have been changed, it cannot be told who wanted which.
	if f := cmp.Or(h.untouched(), h.Each(h.refused)); f != nil {
		return []*kit.Fault{f}
	}
	overlap, idle := h.blamePanic(h.exclusive()), h.blamePanic(h.keepsBusy())
	cancel := h.CheckCancel()
	// A caller who fails to leave says more about cancel than the keys that it then wastes.
	return []*kit.Fault{overlap, cmp.Or(cancel, idle), h.CheckPanic(), h.CheckResult()}
}

func (h history) untouched() *kit.Fault {
	changes := kit.Records[changed](h.History)
	if len(changes) == 0 {
		return nil
	}
	c := changes[0].Value
	return kit.Faultf("untouched", "%v passed the keys %s, but its slice then held %s",
		c.lane, show(h.keys(c.lane.ID)), show(c.to)).At(changes[0].Moment).
		WithHint("A slice argument shares its array with the caller. What do you sort, compact or filter in place?")
}

// refused asks a history with only the caller's own callbacks, since others may run beside it.
func (h history) refused(c kit.Caller) *kit.Fault {
	invalid := h.actors[c.ID].Action.invalid()
	if invalid == "" || h.Hung {
		return nil
	}
	return (&kit.History{Slack: h.Slack, Callbacks: c.Runs}).CheckRefused(c.Call, invalid)
}

func (h history) exclusive() *kit.Fault {
	holders := map[string]*kit.Callback{}
	for _, c := range h.Callbacks {
		for _, key := range h.keys(c.ID) {
			other := holders[key]
			if other != nil && other.ID != c.ID && (!other.Ended.Happened() || other.Ended.Seq > c.Started.Seq) {
				return kit.Faultf("exclusive", "%v started at %v while %v still ran, though both have the key %q",
					c, c.Started, other, key).At(c.Started).
					WithHint("Can one key have two locks for a moment, or be freed by a call that does not hold it?")
			}
			holders[key] = c
		}
	}
	return nil
}

// keepsBusy looks at each span in which no call comes, starts or goes.
func (h history) keepsBusy() *kit.Fault {
	var times []time.Duration
	for _, c := range h.All {
		times = append(times, c.Arrived.At, h.WaitEnd(c))
	}
	for _, c := range h.Callbacks {
		times = append(times, c.Ended.Or(h.End))
	}
	slices.Sort(times)
	for i := 1; i < len(times); i++ {
		if from, to := times[i-1], times[i]; h.Later(to, from) {
			if stuck := h.stuckAt(from); len(stuck) > 0 {
				return h.waitedForNothing(stuck, from, to).During(from, to)
			}
		}
	}
	return nil
}

// stuckAt lists the calls that wait on after an instant, with no chain of shared keys to a running one.
func (h history) stuckAt(at time.Duration) (waiters []kit.Caller) {
	wanting := map[string][]int{}
	for _, c := range h.All {
		if c.Arrived.At <= at && at < h.WaitEnd(c) {
			waiters = append(waiters, c)
			for _, key := range h.keys(c.ID) {
				wanting[key] = append(wanting[key], c.ID)
			}
		}
	}
	if len(waiters) == 0 {
		return nil
	}
	excused := make([]bool, len(h.actors))
	var excuse func(id int)
	excuse = func(id int) {
		if excused[id] {
			return
		}
		excused[id] = true
		for _, key := range h.keys(id) {
			others := wanting[key]
			delete(wanting, key)
			for _, other := range others {
				excuse(other)
			}
		}
	}
	for _, c := range h.Callbacks {
		if c.Started.At <= at && at < c.Ended.Or(h.End) {
			excuse(c.ID)
		}
	}
	return slices.DeleteFunc(waiters, func(c kit.Caller) bool { return excused[c.ID] })
}

func (h history) waitedForNothing(stuck []kit.Caller, from, to time.Duration) *kit.Fault {
	c, keys := stuck[0], h.keys(stuck[0].ID)
	f := kit.Faultf("keeps-busy", "%v waited %s for %s, though no running call stood in its way",
		c, h.Between(from, to), show(keys)).At(cmp.Or(c.Served, c.Returned)).
		WithHint("What does it wait for, and who holds that? Think of unrelated calls, other waiters, and itself.")
	// A call that hangs alone, with no key repeated, is waiting neither in a circle nor for itself.
	repeats := len(slices.Compact(slices.Sorted(slices.Values(keys)))) < len(keys)
	if !h.Hung || c.Served.Happened() || len(stuck) > 1 || repeats {
		return f
	}
	wants := func(key string) bool { return slices.Contains(keys, key) }
	if left, ok := h.LeftBy(from); ok && slices.ContainsFunc(h.keys(left.ID), wants) {
		f.As("cancel").On(left.Label).Message = "after " + left.Label + " was cancelled, " + f.Message
		f.Hint = "A caller who leaves may hold some keys, or just have been handed one. Who frees them?"
	}
	return f
}

// blamePanic charges the fault to panic, if one came before it.
func (h history) blamePanic(f *kit.Fault) *kit.Fault {
	panickedFirst := func(c *kit.Callback) bool { return c.Panicked && !h.Later(c.Ended.At, f.From) }
	if f != nil && slices.ContainsFunc(h.Callbacks, panickedFirst) {
		f.As("panic").Message = "after a panic in fn, " + f.Message
		f.Hint = "A panic skips every line after the call of fn, except those that were deferred. Is each key freed?"
	}
	return f
}
