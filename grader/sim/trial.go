package sim

import (
	"slices"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/child/search"
	"example.com/inflight/grader/internal/wire"
)

// trial is one playing of a lineup.
type trial[S Scenario[S], O any] struct {
	*lineup[S, O]
	bubble
	runs   []*Run
	traces []Trace[S, O]
}

func (l *lineup[S, O]) NewRun() search.Run {
	t := &trial[S, O]{lineup: l}
	for i, scenario := range l.scenarios {
		t.runs = append(t.runs, &Run{Instance: i, bubble: &t.bubble})
		t.traces = append(t.traces, Trace[S, O]{Scenario: scenario, Seen: new(O)})
	}
	return t
}

func (t *trial[S, O]) Play() {
	t.idle = make(chan struct{}, 1)
	for i, r := range t.runs {
		r.epoch = time.Now().Add(time.Duration(i) * t.delay)
		r.Go(func() {
			time.Sleep(-r.Now())
			t.suite.Drive(r, t.scenarios[i], t.traces[i].Seen)
		})
	}
	t.awaitIdle(t.traits.Horizon)
}

func (t *trial[S, O]) Read(outcome sched.Outcome, stopped bool) search.Facts {
	for i, r := range t.runs {
		h := r.history()
		h.Slack += outcome.Nudged
		if h.Hung = stopped; stopped {
			h.End = h.lastEvent() + max(t.traits.Horizon, time.Second)
		} else {
			h.End = t.end.Sub(r.epoch)
		}
		if outcome.Undisturbed && len(t.runs) == 1 {
			h.PeakGoroutines = outcome.PeakGoroutines
		}
		t.traces[i].History = h
	}
	h := t.traces[t.stuck()].History
	facts := search.Facts{Busy: len(h.Works) > 0 || len(h.Calls) > 1, End: h.End}
	waited := func(c *Call) bool { return h.Later(c.Returned.At, c.Arrived.At) }
	facts.Engaged = len(h.Works) > 1 || len(h.Calls) > 1 && slices.ContainsFunc(h.Calls, waited)
	if stopped {
		facts.LastEvent, facts.Unfinished = h.lastEvent(), h.unfinished()
	}
	return facts
}

// stuck is the first instance with a call that has not returned, or else the first of all.
func (t *trial[S, O]) stuck() int {
	return max(0, slices.IndexFunc(t.traces, func(trace Trace[S, O]) bool { return trace.Hung && len(trace.unfinished()) > 0 }))
}

func (t *trial[S, O]) Faults(wanted func(rule string) bool) (faults []search.Fault) {
	only := t.traits.Alone
	for i, trace := range t.traces {
		if built := trace.Built; built != nil && built.Err != nil && only != wire.BadArgs {
			rule := wire.BadArgs
			if only != "" {
				rule = only
			}
			faults = append(faults, t.fault(i, rule, &Violation{
				Message: "New returned " + built.Outcome() + " for valid arguments",
				Hint:    "The brief lists what is invalid. Everything else must be accepted.",
			}))
			continue
		}
		for _, rule := range t.suite.Rules {
			judges := only == "" || only == rule.Name || !trace.Hung && slices.Contains(t.also, rule.Name)
			if !judges || !wanted(rule.Name) || trace.Hung && !rule.OnHang {
				continue
			}
			if v := rule.Check(trace); v != nil {
				faults = append(faults, t.fault(i, rule.Name, v))
			}
		}
	}
	return faults
}

func (t *trial[S, O]) fault(i int, rule string, v *Violation) search.Fault {
	h, start := t.traces[i].History, time.Duration(i)*t.delay
	finding := wire.Finding{Rule: rule, Message: v.Message, Hint: v.Hint, Details: v.Details, From: start + v.From, To: start + v.To}
	if !v.placed() {
		finding.From, finding.To = start+h.End, start+h.End
	}
	return search.Fault{Finding: finding, Draw: func() (*wire.Scene, int) {
		return t.scene(i, v), t.runs[i].key(h.breakingPoint(v))
	}}
}

func (t *trial[S, O]) Scene() *wire.Scene {
	i := t.stuck()
	scene := t.scene(i, nil)
	if t.teaching && !t.traces[i].Hung {
		scene.Summary = t.traces[i].summary()
		if t.suite.Summarise != nil {
			scene.Summary = append(scene.Summary, t.suite.Summarise(t.traces[i])...)
		}
	}
	return scene
}

func (t *trial[S, O]) scene(i int, v *Violation) *wire.Scene {
	var backlog []string
	if t.suite.Backlog != nil {
		backlog = t.suite.Backlog(t.scenarios[i])
	}
	return &wire.Scene{Scenario: t.describe(i), Timeline: draw(t.traces[i].History, backlog, v)}
}

func (t *trial[S, O]) Events() map[int]search.Event {
	all := map[int]search.Event{}
	for i, trace := range t.traces {
		for _, e := range trace.events() {
			all[t.runs[i].key(e.Moment)] = search.Event{Lane: e.lane, Text: e.text}
		}
	}
	return all
}
