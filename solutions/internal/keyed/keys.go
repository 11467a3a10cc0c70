// Package keyed is what the katas share in which callers ask for keys, and one
// call of a callback, a source, answers several of them.
package keyed

import (
	"fmt"
	"strconv"
	"strings"
)

// Key is what a caller asks for: a number from 0 up, or one of the special keys.
type Key int

// The special keys.
const (
	Nil       Key = -1 - iota // a nil interface, which is the zero key
	NilValued                 // its value is a nil interface, which is the zero value
	Missing                   // a fetch leaves it out
	LookAlike                 // it prints as key 0 does
	foreign                   // no scenario has it
)

var adjectives = map[Key]string{Nil: "nil", NilValued: "nil-valued", Missing: "missing", foreign: "foreign"}

// String is what reports call the key.
func (k Key) String() string {
	switch {
	case k == LookAlike:
		return "a key that prints as k0"
	case k < 0:
		return "the " + adjectives[k] + " key"
	}
	return "k" + strconv.Itoa(int(k))
}

// Simpler tries an ordinary key for a special one. Without it, the kit would lower a key as it does a count.
func (k Key) Simpler() []Key {
	if k < 0 {
		return []Key{0}
	}
	return nil
}

// boxed is a key as a solution sees it. It holds no pointer, so that the order of a map does not depend on addresses.
// Overlapping runs share the keys, so that state shared between two values shows.
type boxed struct{ key Key }

// Format makes two keys print alike, whatever the verb, though they differ by ==.
func (b boxed) Format(state fmt.State, _ rune) {
	if adjective, special := adjectives[b.key]; special {
		fmt.Fprint(state, adjective)
	} else {
		fmt.Fprint(state, max(0, b.key))
	}
}

func (k Key) box() any {
	if k == Nil {
		return nil
	}
	return boxed{k}
}

// Unbox reads the keys that a solution passed on.
func Unbox(keys ...any) []Key {
	all := make([]Key, len(keys))
	for i, k := range keys {
		switch k := k.(type) {
		case boxed:
			all[i] = k.key
		case nil:
			all[i] = Nil
		default:
			all[i] = foreign
		}
	}
	return all
}

// List names the first few keys.
func List(keys []Key) string {
	const most = 6
	if len(keys) == 0 {
		return "no keys"
	}
	var names []string
	for _, k := range keys[:min(len(keys), most)] {
		names = append(names, k.String())
	}
	if len(keys) > most {
		names[most-1] += fmt.Sprint(" and ", len(keys)-most, " more")
	}
	return strings.Join(names, ", ")
}
