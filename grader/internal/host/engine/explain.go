package engine

import (
	"slices"
	"time"

	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

var hints = map[wire.Cause]string{
	wire.Leak:     "For each goroutine that you start, ask what ends it on this path.",
	wire.Race:     "Nothing orders these two accesses. Which lock, channel or wait should?",
	wire.Hang:     "For each marked line, ask which goroutine should wake it, and where that one is now.",
	wire.Spin:     "A loop that waits should block on a channel, a timer or a condition.",
	wire.Runaway:  "Find the loop around this line, and what should have ended it.",
	wire.Outside:  "The grader can follow only waits on channels, locks, contexts and package time.",
	wire.Leftover: "Whatever is declared at package level is shared by every caller in the program.",
	wire.Panic:    "Work back from the marked line to the state that it did not expect.",
}

// packageLevel is the note on a site that declares a variable.
const packageLevel = "package-level"

// explain words the evidence that a rule was broken, in terms of the submission's own lines.
func (p *Program) explain(rule string, e evidence) (message string, _ *report.Explanation, err error) {
	x := &report.Explanation{Details: e.Details, Hint: e.Hint, Output: e.Output}
	if x.Hint == "" {
		x.Hint = hints[e.Cause]
	}
	if e.replayed {
		x.Reruns = 1
	}
	if e.recurred {
		x.Recurred = 1
	}
	if scene := e.Scene; scene != nil {
		if x.Scenario = scene.Scenario; len(scene.Timeline.Lanes) > 0 {
			x.Timeline = &scene.Timeline
		}
	}

	message = e.Message
	if e.Cause == wire.Race {
		if message, x.Sites, err = p.explainRace(e.raceLog); err != nil {
			return "", nil, err
		}
	} else if x.Sites = p.sitesOf(e.Goroutines); len(x.Sites) > 0 {
		message += " (" + place(x.Sites[0]) + ")"
	}
	if rule == wire.Isolated {
		if e.Rule != rule {
			message = "with two in use at once, " + message + "; alone, each is fine"
			x.Hint = hints[wire.Leftover]
		}
		for _, global := range p.child.Globals[:min(len(p.child.Globals), 2)] {
			x.Sites = p.addSite(x.Sites, wire.Line{File: global.File, Line: global.Line}, packageLevel)
		}
	}
	if e.trace == nil || e.Trial == nil || e.Cause == wire.Race {
		return message, x, nil
	}

	story := p.tell(e)
	clause, turns := story.turns()
	if e.Cause == wire.Violation {
		x.Sites = slices.Concat(x.Sites, story.faultSites())
	}
	x.Sites = slices.Concat(turns, x.Sites)
	if e.Cause == wire.Hang {
		x.Details = story.holders(e.Goroutines)
	}
	blank := x.Timeline != nil && x.Timeline.End < time.Microsecond && len(x.Timeline.Steps) > 2 && len(x.Details) == 0
	if len(turns) > 0 || len(e.Trial.Schedule.Deviations) > 0 || blank && e.Cause == wire.Violation {
		x.Interleaving = story.folded()
	}
	return message + clause, x, nil
}
