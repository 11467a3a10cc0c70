package engine

import (
	"context"
	"fmt"
	"slices"

	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
	"example.com/inflight/grader/timeline"
)

// Walkthrough is one run, for stepping through; see grader.Walkthrough.
type Walkthrough struct {
	Scene        wire.Scene
	Interleaving *timeline.Interleaving
	Files        []report.File
	Problems     []string
	Rule         string
	Broke        bool

	trial wire.Trial
	shown evidence // that Rule broke
}

// Teach runs the kata's teaching scenario.
func (p *Program) Teach(ctx context.Context) (Walkthrough, error) {
	t, err := p.launch(ctx, wire.Request{Replay: &wire.Trial{Case: wire.Case{Source: wire.Teaching}}})
	if err != nil {
		return Walkthrough{}, err
	}
	return p.walkThrough(t, "", "")
}

// Replay runs the one trial that a token names.
func (p *Program) Replay(ctx context.Context, text string) (Walkthrough, error) {
	token, err := parseToken(p.kata, text)
	if err != nil {
		return Walkthrough{}, err
	}
	trial, whole := p.locate(token.trial)
	if !whole {
		return Walkthrough{}, fmt.Errorf("%w: a line at which its run turned has been edited or removed", ErrStaleToken)
	}
	t, err := p.launch(ctx, wire.Request{Replay: &trial})
	if err != nil {
		return Walkthrough{}, err
	}
	if t.hello != nil &&
		(len(t.begun) == 0 || token.checksum != 0 && token.checksum != wire.Checksum(t.last().Scenario)) {
		return Walkthrough{}, fmt.Errorf("%w: the suite no longer has its scenario", ErrStaleToken)
	}
	if t.end == wire.Abandoned {
		return Walkthrough{}, fmt.Errorf("%w: the code now takes too many steps to finish its scenario", ErrStaleToken)
	}
	walk, err := p.walkThrough(t, p.kata.Rules[token.rule].Name, p.kata.Rules[token.foundAs].Name)
	if err == nil && !walk.Broke && t.trace != nil && len(t.trace.Missed) > 0 {
		where := "one of its turns"
		if point, ok := p.point(t.trace.Missed[0].Point); ok {
			where = "its turn at " + p.place(wire.Line{File: point.File, Line: point.Line})
		}
		return Walkthrough{}, fmt.Errorf("%w: the run no longer comes to %s", ErrStaleToken, where)
	}
	walk.trial = trial
	return walk, err
}

func (p *Program) walkThrough(t transcript, rule, foundAs string) (Walkthrough, error) {
	walk := Walkthrough{Rule: rule, Files: p.files, Scene: wire.Scene{Scenario: t.last().Scenario}}
	if t.trace != nil {
		walk.Scene = t.trace.Scene
	}
	broke := slices.IndexFunc(t.findings, func(f finding) bool { return f.Rule == foundAs })
	shown := evidence{trace: t.trace}
	for i, f := range t.findings {
		blamed := f.Rule
		if i == broke {
			walk.Broke, shown.finding, blamed = true, f, rule
			if f.Scene != nil {
				walk.Scene = *f.Scene
			}
		}
		message, _, err := p.explain(blamed, evidence{finding: f, trace: t.trace})
		if err != nil {
			return Walkthrough{}, err
		}
		walk.Problems = append(walk.Problems, blamed+": "+message)
	}
	if t.trace != nil && rule != "" {
		walk.Interleaving = p.tell(shown).whole()
	}
	walk.shown = shown
	return walk, nil
}
