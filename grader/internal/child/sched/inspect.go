package sched

import (
	"cmp"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// mostDescribed is enough to tell a story, and keeps a leak of thousands quick to report.
const mostDescribed = 40

// Alive describes the first goroutines that the last run left inside the submission, or that the submission started.
func Alive() []wire.Goroutine { return list(true) }

// Strays describes the goroutines that the submission started outside any run.
func Strays() []wire.Goroutine { return list(false) }

func list(ofRun bool) []wire.Goroutine {
	var all []*goroutine
	rt.Each(ofRun, func(g *goroutine) { all = append(all, g) })
	slices.SortStableFunc(all, func(a, b *goroutine) int { return cmp.Compare(a.ID, b.ID) })
	var described []wire.Goroutine
	for _, g := range all {
		d := describe(g)
		if !ofRun {
			d.Point = wire.NoPoint
		}
		if d.At.Line > 0 || d.Start.Line > 0 || ofRun && !g.Harness && d.Point != wire.NoPoint {
			described = append(described, d)
		}
		if len(described) == mostDescribed {
			break
		}
	}
	return described
}

//go:norace
func describe(g *goroutine) wire.Goroutine {
	d := wire.Goroutine{ID: g.ID, State: rt.State(g), Point: g.Point}
	if g.Last || g.ID == 0 {
		d.Point = between
	}
	d.At, d.Start = locate(g)
	return d
}

// located is the result of the walk under way, which the runtime may call where a closure cannot be made.
var located struct {
	at, start wire.Line
	pastEnd   bool
}

// locate finds a goroutine's innermost call in the submission, or else its go statement there.
//
//go:norace
func locate(g *goroutine) (at, start wire.Line) {
	located.at, located.start, located.pastEnd = wire.Line{}, wire.Line{}, false
	rt.Frames(g, visitFrame)
	return located.at, located.start
}

//go:norace
func visitFrame(function, file string, line int) (found bool) {
	for i, name := range files {
		switch {
		case name != file:
		case located.pastEnd:
			located.start = wire.Line{File: i, Line: line}
		default:
			located.at = wire.Line{File: i, Line: line}
			return true
		}
	}
	located.pastEnd = function == "runtime.goexit"
	return false
}

// Stuck says what keeps the goroutine that has the baton from running. It is empty if only the machine does.
func Stuck() string {
	g := rt.Holder()
	if g == nil || rt.State(g) == "" {
		return ""
	}
	writing := false // a slow disk is no fault of the writer's
	rt.Frames(g, func(function, _ string, _ int) bool {
		writing = strings.HasPrefix(function, "internal/poll.(*FD).") && strings.Contains(function, "rite")
		return writing
	})
	state := rt.State(g)
	at, _ := locate(g)
	if writing && state == "syscall" || at.Line == 0 || strings.Contains(state, "GC") || state == "preempted" {
		return ""
	}
	return state
}
