// Package teaching describes what a kata offers a learner besides its Markdown. The grader reads it from the kata's
// folder, and practice uses it. It is internal, so that it can change without breaking the grader's public API.
package teaching

import "slices"

// Notes are what kata.json says for teaching. A private kata may leave any of it empty.
type Notes struct {
	Topic string
	Level Level
	Rules []Rule
}

// Level says how hard a kata is.
type Level string

// WarmUp is the easiest level.
const WarmUp Level = "warm-up"

// Levels runs from the easiest.
var Levels = []Level{WarmUp, "core", "hard"}

// Rule is what there is to teach about one rule.
type Rule struct {
	Name    string
	Stretch bool
	// Weight is higher for a rule that is more central to the kata.
	Weight  int
	Mistake Mistake
	// Ask is an interviewer's question, Answer what a good reply covers, and Hint a nudge for code that breaks it.
	Ask, Answer, Hint string
}

// Rule finds a rule. One that the kata no longer has is empty.
func (n Notes) Rule(name string) Rule {
	if i := slices.IndexFunc(n.Rules, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
		return n.Rules[i]
	}
	return Rule{}
}

// Mistake is the kind of slip that breaks a rule. Rules of different katas share these kinds.
type Mistake string

// CheckThenAct is the kind of any failure that needs a goroutine to be paused between two steps, whatever its rule.
const CheckThenAct Mistake = "check-then-act"

// Mistakes lists every kind.
var Mistakes = []Mistake{
	"over-limit", "idle", "order", "result", "errors", "cancellation", "timing", "shutdown", "panic",
	"leak", "race", "hang", "shared-state", "arguments", CheckThenAct,
}

// Subtlety says how hard a hunt's bug is to see.
type Subtlety string

// Subtleties runs from the easiest.
var Subtleties = []Subtlety{"plain", "tricky", "subtle"}

// Hunt is a solution with one bug, and its fix.
type Hunt struct {
	// ID tells it from the kata's other hunts, and says nothing of the bug.
	ID    string
	Level Subtlety
	// Source has no comments. Fix is a unified diff to it, under the name KATA.go.
	Source []byte
	Fix    string
	// Breaks is the rule that the bug breaks, and Why explains the bug and the fix.
	Breaks  string
	Mistake Mistake
	Why     string
}

// Design is a right solution other than the reference.
type Design struct {
	Name string
	// Choose says when it is the one to choose.
	Choose string
	// Misses lists the stretch rules that it does not keep.
	Misses []string
	Source []byte
}
