package engine

import (
	"errors"
	"maps"
	"regexp"
	"slices"

	"example.com/inflight/grader/internal/host/dump"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

func (p *Program) explainRace(log string) (message string, sites []report.Site, err error) {
	accesses, involved := dump.Race(log)
	if !involved && log != "" {
		if fault := p.blameSuite(log, "has a data race of its own"); fault != nil {
			return "", nil, fault
		}
		return "", nil, errors.New("the race detector found a race in the suite itself, " +
			"which is a bug in the grader:\n" + log[:min(len(log), 3000)])
	}
	if len(accesses) < 2 {
		return "the race detector found a data race", nil, nil
	}
	if accesses[0].Declared && accesses[1].Declared {
		const misuse = "data race: a WaitGroup's Add is not ordered with its Wait, which may return before it"
		return misuse, p.waitGroupSites(), nil
	}
	var sides []string
	for i, access := range accesses {
		verb, side := "read", "a read"
		if access.Write {
			verb, side = "write", "a write"
		}
		where := " by the code that uses the solution"
		if access.Atomic != "" {
			verb, side, where = "atomic "+verb, "an atomic "+verb, ""
			access.Lines = p.atomicLines(access, accesses[1-i])
		}
		if len(access.Lines) > 0 {
			where, sites = " at "+p.place(access.Lines[0]), p.addSite(sites, access.Lines[0], verb)
		}
		sides = append(sides, side+where)
	}
	if sides[0] == sides[1] {
		sides[1] = "the same on another goroutine"
	}
	return "data race: " + sides[0] + " is not ordered with " + sides[1], sites, nil
}

var waitGroupCall = regexp.MustCompile(`(\w+)\.(Add|Go|Wait)\(`)

// waitGroupSites finds the calls of Add, Go and Wait on whatever has both, as the detector names no line for them.
func (p *Program) waitGroupSites() (sites []report.Site) {
	adds, waits := map[string][]wire.Line{}, map[string][]wire.Line{}
	for file, lines := range p.lines {
		for i, code := range lines {
			if call := waitGroupCall.FindStringSubmatch(code); call != nil && call[2] == "Wait" {
				waits[call[1]] = append(waits[call[1]], wire.Line{File: file, Line: i + 1})
			} else if call != nil {
				adds[call[1]] = append(adds[call[1]], wire.Line{File: file, Line: i + 1})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(adds)) {
		if len(waits[name]) > 0 {
			for _, line := range adds[name] {
				sites = p.addSite(sites, line, "adds")
			}
			sites = p.addSite(sites, waits[name][0], "waits")
		}
	}
	return sites
}

var word = regexp.MustCompile(`\w+`)

// atomicLines makes up for the frame that the detector leaves out. It looks for the calls
// of that function, and prefers one on a variable that the other side of the race names.
func (p *Program) atomicLines(atomic, other dump.Access) []wire.Line {
	call := regexp.MustCompile(`\b` + regexp.QuoteMeta(atomic.Atomic) + `\([^,)]*?(\w+)(\[[^\]]*\])?\s*[,)]`)
	var named []string
	if len(other.Lines) > 0 {
		code, _ := p.code(other.Lines[0])
		named = word.FindAllString(code, -1)
	}
	var calls []wire.Line
	for file, lines := range p.lines {
		for i, code := range lines {
			if match := call.FindStringSubmatch(code); match != nil {
				if calls = append(calls, wire.Line{File: file, Line: i + 1}); slices.Contains(named, match[1]) {
					return calls[len(calls)-1:]
				}
			}
		}
	}
	if len(calls) == 1 {
		return calls
	}
	return atomic.Lines // a method of an atomic type, whose own frame was the one left out
}
