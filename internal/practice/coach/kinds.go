package coach

import "example.com/inflight/internal/teaching"

// Kind describes a kind of mistake.
type Kind struct {
	// Name says it in a learner's words, and Habit is what cures it.
	Name, Habit string
	// words is a pattern that finds the cards and pages which treat it.
	words string
}

// KindOf describes a kind of mistake.
func KindOf(mistake teaching.Mistake) Kind { return kinds[mistake] }

var kinds = map[teaching.Mistake]Kind{
	"over-limit": {"going over the limit", "Take the slot or the token first, and start the work only then.",
		`over the limit|exceed|too many|burst|semaphore|keeps? the limit`},
	"idle": {"work left waiting", "Whoever frees a slot should wake the next in line, in that instant.",
		`\bidle|chunk|free slot|\bpoll|\bwakes?\b`},
	"order": {"serving out of order", "Keep an explicit queue: neither a mutex nor a select promises an order.",
		`\border|fifo|\bfair|\bbarg|overtak|starv`},
	"result": {"wrong or missing results", "Give each piece of work its own place, and claim it in one step.",
		`\bresults?\b|\bindex|exactly once|twice`},
	"errors": {"mishandled errors", "Decide which error wins before you cancel, and wrap it with %w.",
		`\berrors?\b|\bfail`},
	"cancellation": {"lost cancellations", "Every wait also watches ctx.Done, and gives back what it held.",
		`cancel|ctx\.Done|deadline`},
	"timing": {"wrong timing", "Work each deadline out from the clock, and try the instant of the boundary.",
		`timer|\bclock|\bwindow|refill|backoff|expir`},
	"shutdown": {"untidy shutdowns", "One owner closes, once, and only after the last send.",
		`\bclos(e|es|ed|ing)\b|shut ?down|drain`},
	"panic": {"unhandled panics", "Give back what you hold in a defer, on the goroutine that runs the callback.",
		`panic|recover`},
	"leak": {"goroutine leaks", "Before you write go, say what ends that goroutine on every path.",
		`\bleak|outliv|left behind|for ever|buffered`},
	"race": {"data races", "Guard every access to a shared variable, reads too, with the same lock.",
		`\brac(e|es|y)\b|mutex|atomic`},
	"hang": {"deadlocks and lost wake-ups", "For each wait, name who ends it, even on the path where they leave early.",
		`deadlock|wake-?up|for ever|\bhangs?\b|\bblocks?\b`},
	"shared-state": {"state shared between instances", "Keep state in the value or the call, not in the package.",
		`package.level|\bglobal|\bshare[ds]?\b`},
	"arguments": {"unchecked arguments", "Refuse what the brief calls invalid before anything starts.",
		`invalid|argument|validat`},
	teaching.CheckThenAct: {"check-then-act", "Look and act in one step: one hold of the lock, or one atomic.",
		`check.then|one step|\bclaim|between (the )?(check|two)|same lock|re-?check|check again`},
}
