package kit

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// String describes a scenario whose actors are callers, as in "limit 1; a at 0ms (runs 10ms), b at 5ms".
func (s Scenario[C, A]) String() string {
	const mostGroups = 8 // enough for any random scenario
	var groups []string
	i := 0
	for i < len(s.Actors) && len(groups) < mostGroups {
		alike, gap := series(s.Actors[i:])
		groups = append(groups, s.Actors[i].describe(i, alike, gap))
		i += alike
	}
	if i < len(s.Actors) {
		groups = append(groups, "then "+labels(i, len(s.Actors)-i))
	}
	return s.introduce(strings.Join(groups, ", "))
}

// AsTasks describes a scenario whose actors are the tasks of one call,
// as in "limit 1; 2 items (10ms, 5ms then fails)".
// The noun's plural must take an s.
func (s Scenario[C, A]) AsTasks(noun string) string {
	const most = 6
	var tasks []string
	for _, a := range s.Actors[:min(len(s.Actors), most)] {
		tasks = append(tasks, join(" ", a.Script.String(), describe(a.Action)))
	}
	switch {
	case len(s.Actors) == 0:
		return s.introduce("no " + noun + "s")
	case len(s.Actors) > most:
		tasks = append(tasks, "…")
	}
	if len(s.Actors) > 1 {
		noun += "s"
	}
	return s.introduce(fmt.Sprintf("%d %s (%s)", len(s.Actors), noun, strings.Join(tasks, ", ")))
}

func (s Scenario[C, A]) introduce(actors string) string {
	text := join("; ", describe(s.Config), actors)
	if s.Stall > 0 {
		text += "; a goroutine may stand still for " + Clock(s.Stall)
	}
	return text
}

// describe shows a Config or an Action.
func describe[T any](part T) string {
	switch part := any(part).(type) {
	case struct{}:
		return ""
	case fmt.Stringer:
		return part.String()
	}
	return fmt.Sprintf("%+v", part)
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// series counts the actors at the front who are alike, but for arriving a steady gap apart.
func series[A any](all []Actor[A]) (alike int, gap time.Duration) {
	count := func(gap time.Duration) int {
		n, next := 1, all[0]
		for next.At += gap; n < len(all) && reflect.DeepEqual(&all[n], &next); next.At += gap {
			n++
		}
		return n
	}
	if len(all) > 1 && all[1].At > all[0].At {
		gap = all[1].At - all[0].At
		// Two or three are easier to read one by one.
		if alike = count(gap); alike > 3 {
			return alike, gap
		}
	}
	return count(0), 0
}

// labels names n actors, from the ith.
func labels(i, n int) string {
	switch n {
	case 1:
		return Label(i)
	case 2:
		return Label(i) + " and " + Label(i+1)
	}
	return Label(i) + " to " + Label(i+n-1)
}

// describe shows the ith actor and the rest of its series.
func (a Actor[A]) describe(i, alike int, gap time.Duration) string {
	who := labels(i, alike)
	switch {
	case gap > 0:
		who += " every " + Clock(gap) + " from " + Clock(a.At)
	case a.Follows && alike > 1:
		who += " one after another"
	case a.Follows && i > 0 && a.At == 0:
		who += " right after " + Label(i-1)
	default:
		who += " at " + Clock(a.At)
	}
	var spawned, runs, cancel string
	if a.Spawned && i > 0 {
		spawned = "with the context values of a running fn"
	}
	if a.Script != (Script{}) {
		runs = "runs " + a.Script.String()
	}
	if a.Cancel.Kind != Never {
		cancel = a.Cancel.String()
	}
	if facts := join(", ", spawned, describe(a.Action), runs, cancel); facts != "" {
		return who + " (" + facts + ")"
	}
	return who
}
