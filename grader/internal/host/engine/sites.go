package engine

import (
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

const maxSites = 3

// sitesOf finds the submission's lines behind a mishap.
func (p *Program) sitesOf(goroutines []wire.Goroutine) (sites []report.Site) {
	for _, g := range goroutines {
		point, passedOne := p.point(g.Point)
		switch {
		case g.At.Line > 0:
			sites = p.addSite(sites, g.At, doing(g.State))
		case g.Start.Line > 0:
			sites = p.addSite(sites, g.Start, "started here")
		case passedOne:
			sites = p.addSite(sites, lineOf(point), "the last line to run")
		}
	}
	return sites
}

// doing describes the runtime's reason for a wait.
func doing(state string) string {
	for _, wait := range [][2]string{
		{"chan send", "waits to send"}, {"chan receive", "waits to receive"}, {"select", "waits in select"},
		{"sleep", "sleeps"}, {"sync.WaitGroup", "waits for the WaitGroup"}, {"sync.Cond", "waits for a signal"},
		{"sync.", "waits for the lock"}, {"IO wait", "waits for input"}, {"syscall", "waits for input"},
		{"coroutine", "waits"},
	} {
		if strings.HasPrefix(state, wait[0]) {
			return wait[1]
		}
	}
	return ""
}

// point checks its argument, because a child's word is not to be trusted.
func (p *Program) point(n int) (rewrite.Point, bool) {
	if n < 0 || n >= len(p.child.Points) {
		return rewrite.Point{}, false
	}
	return p.child.Points[n], true
}

func lineOf(point rewrite.Point) wire.Line { return wire.Line{File: point.File, Line: point.Line} }

// code is the text of a line, and whether there is such a line.
func (p *Program) code(line wire.Line) (string, bool) {
	if line.File < 0 || line.File >= len(p.lines) || line.Line < 1 || line.Line > len(p.lines[line.File]) {
		return "", false
	}
	return strings.TrimSpace(p.lines[line.File][line.Line-1]), true
}

func (p *Program) addSite(sites []report.Site, line wire.Line, note string) []report.Site {
	if _, ok := p.code(line); !ok || len(sites) >= maxSites {
		return sites
	}
	site := report.Site{File: p.files[line.File].Name, Line: line.Line, Note: note}
	if slices.Contains(sites, site) {
		return sites
	}
	return append(sites, site)
}

func place(site report.Site) string { return fmt.Sprintf("%s:%d", site.File, site.Line) }

func (p *Program) place(line wire.Line) string {
	if sites := p.addSite(nil, line, ""); len(sites) > 0 {
		return place(sites[0])
	}
	return "an unknown line"
}
