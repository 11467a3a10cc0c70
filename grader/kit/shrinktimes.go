package kit

import (
	"slices"
	"time"
)

// units are what a time is rounded to, largest first.
var units = []time.Duration{
	time.Hour, 10 * time.Minute, time.Minute, 10 * time.Second, time.Second,
	100 * time.Millisecond, 10 * time.Millisecond, time.Millisecond,
	100 * time.Microsecond, 10 * time.Microsecond, time.Microsecond,
}

// plainerTimes lists versions of a short list of actors whose times are easier to read.
// Each has fewer awkward times, or else shorter long ones, so shrinking comes to an end.
func plainerTimes[A any](all []Actor[A]) [][]Actor[A] {
	const step = 10 * time.Millisecond
	if len(all) > shortList {
		return nil
	}
	times := []time.Duration{0}
	for _, a := range all {
		times = append(times, a.At, a.Cancel.At, a.Script.Takes, a.Script.Cleanup)
	}
	slices.Sort(times)
	times = slices.Compact(times)

	var versions [][]Actor[A]
	// Equal times change together, so that their ties survive.
	for _, old := range slices.Backward(times) {
		for _, plain := range plainer(old) {
			versions = append(versions, retimed(all, func(d time.Duration) time.Duration {
				if d == old {
					return plain
				}
				return d
			}))
		}
	}
	if len(versions) == 0 {
		return nil
	}
	// The boldest keeps only the order of the times.
	ranked := retimed(all, func(d time.Duration) time.Duration { return time.Duration(slices.Index(times, d)) * step })
	versions = slices.Insert(versions, 0, ranked)
	return slices.DeleteFunc(versions, func(v []Actor[A]) bool { return !keepsOrder(all, v) })
}

// plainer lists stand-ins for a time that is over a second, or has more than two figures.
func plainer(d time.Duration) []time.Duration {
	var all []time.Duration
	for _, shorter := range []time.Duration{time.Second, time.Minute, time.Hour} {
		if shorter < d {
			all = append(all, shorter)
		}
	}
	i := slices.IndexFunc(units, func(unit time.Duration) bool { return unit <= d })
	if i >= 0 && i+1 < len(units) && d%units[i+1] != 0 {
		all = append(all, d.Round(units[i]), d.Truncate(units[i+1]), d.Truncate(units[i+1])+units[i+1])
	}
	// Rounding the longest times up overflows, or leaves them as they were.
	return slices.DeleteFunc(slices.Compact(all), func(plain time.Duration) bool { return plain < 0 || plain == d })
}

func retimed[A any](all []Actor[A], change func(time.Duration) time.Duration) []Actor[A] {
	all = slices.Clone(all)
	for i := range all {
		a := &all[i]
		a.At, a.Cancel.At = change(a.At), change(a.Cancel.At)
		a.Script.Takes, a.Script.Cleanup = change(a.Script.Takes), change(a.Script.Cleanup)
	}
	return all
}

// keepsOrder reports whether no actor has come to arrive after its cancellation, or before the previous actor.
func keepsOrder[A any](before, after []Actor[A]) bool {
	for i, a := range after {
		if a.Cancel.timed() && a.Cancel.At < a.At {
			return false
		}
		if i > 0 && a.At < after[i-1].At && before[i].At >= before[i-1].At {
			return false
		}
	}
	return true
}
