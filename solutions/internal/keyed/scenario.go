package keyed

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/inflight/grader/kit"
)

// Awkward is a long span that no coarser unit, and no float32, holds to the microsecond.
const Awkward = 23*time.Hour + 987_654*time.Microsecond

// Actor is a caller, whose action is its key.
type Actor = kit.Actor[Key]

// Scripts say how the sources behave, in order of starting. The last stands for all later ones too.
type Scripts []kit.Script

// Taking makes scripts that succeed after these times.
func Taking(times ...time.Duration) Scripts {
	scripts := make(Scripts, len(times))
	for i, takes := range times {
		scripts[i].Takes = takes
	}
	return scripts
}

// Describe shows the scripts. noun is what the kata calls a source.
func (s Scripts) Describe(noun string) string {
	last := len(s) - 1
	if last == 0 {
		return fmt.Sprint("each ", noun, " runs ", s[0])
	}
	var parts []string
	for i, script := range s[:last] {
		parts = append(parts, fmt.Sprint(noun, " ", i+1, " runs ", script))
	}
	return fmt.Sprint(strings.Join(parts, ", "), ", later ones ", s[last])
}

// Longest is the most time that a source can take.
func (s Scripts) Longest() (longest time.Duration) {
	for _, script := range s {
		longest = max(longest, script.Takes+script.Cleanup)
	}
	return longest
}

// FailThenPanic is for the rule panic. It takes a short scene with two sources, the first of which fails,
// and plays it twice. The second time, that source panics instead. So a mistake in handling any failure
// shows before the panic, and is not blamed on it.
func FailThenPanic(fails, works kit.Script, scene ...Actor) (Scripts, []Actor) {
	const later = 100 * time.Millisecond
	panics, repeat := Actor{Script: fails}.Panics().Script, slices.Clone(scene)
	for i, a := range scene {
		if repeat[i].At += later; a.Cancel.At > 0 {
			repeat[i].Cancel.At += later
		}
	}
	return Scripts{fails, works, panics, works}, slices.Concat(scene, repeat)
}

// Distinct gives the callers the keys 0, 1, 2 and so on.
func Distinct(all []Actor) []Actor {
	for i := range all {
		all[i].Action = Key(i)
	}
	return all
}

// Random makes a few scripts, none of which panics, and callers of the keys. Times are mostly multiples of step.
func Random(dice *rand.Rand, step time.Duration, keys ...Key) (Scripts, []Actor) {
	scripts := make(Scripts, 1+dice.IntN(3))
	for i := range scripts {
		scripts[i] = kit.Script{
			Takes:    kit.Pick(dice, 0, step/2, step, step, step, 2*step, 3*step),
			Err:      kit.Pick(dice, nil, nil, kit.ErrOwn),
			OnCancel: kit.Pick(dice, kit.ReturnCtxErr, kit.ReturnCtxErr, kit.ReturnCtxErr, kit.Ignore),
		}
	}
	all := kit.RandomActors[Key](dice, step)
	for i := range all {
		// One who follows another mostly asks for the same key again.
		if all[i].Action = kit.Pick(dice, keys...); all[i].Follows && dice.IntN(4) > 0 {
			all[i].Action = all[i-1].Action
		}
	}
	return scripts, all
}
