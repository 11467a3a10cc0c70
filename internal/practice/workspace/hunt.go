package workspace

import (
	"fmt"

	"example.com/inflight/grader"
	"example.com/inflight/internal/teaching"
)

const huntTask = `# Find the bug

` + "`%s.go`" + ` is a solution to the task below, and has one bug. Say which rule it breaks, and in what
situation. Then fix it, changing as little as you can. The example test may pass in spite of the bug.

---

%s`

// setHunt turns a kata's starter files into those of a hunt.
func (f files) setHunt(kata grader.Kata, hunt teaching.Hunt) {
	f[kata.Name+".go"] = hunt.Source
	f["README.md"] = fmt.Appendf(nil, huntTask, kata.Name, kata.Brief())
}
