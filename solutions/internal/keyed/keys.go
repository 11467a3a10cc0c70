// Package keyed is what the katas share in which callers ask for keys, and one
// call of a callback, a source, answers several of them.
package keyed

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
)

// A caller's Arg is the number of its key: 0 or more, or one of these.
const (
	Nil       = -1 - iota // a nil interface, which is the zero key
	Blank                 // its value is a nil interface, which is the zero value
	Absent                // a fetch leaves it out
	LookAlike             // it prints as key 0 does
	unknown               // a key that no scenario has
)

// key holds no pointer, so that the order of a solution's maps does not depend on addresses.
// Overlapping runs share the keys, so that state shared between two values shows.
type key struct{ number int }

// Format makes two keys print alike, whatever the verb, though they differ by ==.
func (k key) Format(state fmt.State, _ rune) {
	if k.number == LookAlike {
		k.number = 0
	}
	fmt.Fprint(state, Name(k.number))
}

func keyOf(n int) any {
	if n == Nil {
		return nil
	}
	return key{n}
}

// Numbers lists the keys by number.
func Numbers(keys ...any) []int {
	all := make([]int, len(keys))
	for i, k := range keys {
		switch k := k.(type) {
		case key:
			all[i] = k.number
		case nil:
			all[i] = Nil
		default:
			all[i] = unknown
		}
	}
	return all
}

// Name is what reports call a key.
func Name(n int) string {
	if n >= 0 {
		return "k" + strconv.Itoa(n)
	}
	return [...]string{-Nil: "nil", -Blank: "k-zero", -Absent: "k-absent", -LookAlike: "k0'", -unknown: "k?"}[-n]
}

// Names lists the first few keys.
func Names(keys []int) string {
	const most = 6
	var names []string
	for _, n := range keys[:min(len(keys), most)] {
		names = append(names, Name(n))
	}
	if len(keys) > most {
		names = append(names, "and "+strconv.Itoa(len(keys)-most)+" more")
	}
	return "[" + strings.Join(names, " ") + "]"
}

// Note introduces a key in a scenario's description.
func Note(n int) string {
	switch n {
	case Nil:
		return "nil as its key"
	case Blank:
		return Name(n) + " whose value is nil"
	case Absent:
		return Name(n) + " which fetch leaves out"
	case LookAlike:
		return Name(n) + " which only prints like k0"
	}
	return Name(n)
}

// Distinct gives the callers the keys 0, 1, 2 and so on.
func Distinct(all []callers.Caller) []callers.Caller {
	for i := range all {
		all[i].Arg = i
	}
	return all
}

// Draw gives each caller one of the keys. One who follows another mostly asks for the same key again.
func Draw(dice *rand.Rand, all []callers.Caller, keys ...int) []callers.Caller {
	for i := range all {
		if all[i].Arg = sim.Pick(dice, keys...); all[i].Follows && dice.IntN(4) > 0 {
			all[i].Arg = all[i-1].Arg
		}
	}
	return all
}
