package workspace

import (
	"fmt"

	"example.com/inflight/grader"
	"example.com/inflight/internal/teaching"
)

// HuntsDir is the workspace's folder for hunts, which has one for each kata.
const HuntsDir = "hunts"

// HuntKey keeps a kata's hunts apart from its rounds in the history.
func HuntKey(kata grader.Kata) string { return HuntsDir + "/" + kata.ID() }

// Hunts is the workspace with each kata's hunt in the place of its solution, which it can then never touch.
func (w Workspace) Hunts() Workspace {
	w.hunting = true
	return w
}

// SetHunt puts a hunt in its folder, as Reset does a stub.
func (w Workspace) SetHunt(kata grader.Kata, hunt teaching.Hunt) (Replaced, error) {
	starter, err := starterFiles(kata)
	if err != nil {
		return Replaced{}, err
	}
	starter.setHunt(kata, hunt)
	return w.Hunts().replace(kata, starter)
}

const huntTask = `# Find the bug

` + "`%s.go`" + ` is a solution to the task below, and has one bug. Say which rule it breaks, and in what
situation. Then fix it, changing as little as you can. Tests may pass in spite of the bug.

---

%s`

// setHunt turns a kata's starter files into those of a hunt.
func (f files) setHunt(kata grader.Kata, hunt teaching.Hunt) {
	f[kata.Name+".go"] = hunt.Source
	f["README.md"] = fmt.Appendf(nil, huntTask, kata.Name, kata.Brief())
}

// Activity names what is done in the folder, for messages.
func (w Workspace) Activity() string {
	if w.hunting {
		return "a hunt"
	}
	return "a round"
}
