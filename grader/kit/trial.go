package kit

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/internal/child/sched"
	"example.com/inflight/grader/internal/child/search"
	"example.com/inflight/grader/internal/wire"
)

// trial is one playing of a lineup.
type trial[C, A any] struct {
	*lineup[C, A]
	bubble
	runs      []*Run
	histories []*History
}

func (l *lineup[C, A]) NewRun() search.Run {
	t := &trial[C, A]{lineup: l}
	for i, scenario := range l.scenarios {
		t.runs = append(t.runs, &Run{Instance: i, bubble: &t.bubble, invalid: scenario.invalid() != ""})
	}
	return t
}

func (t *trial[C, A]) Play() {
	t.idle = make(chan struct{}, 1)
	for i, r := range t.runs {
		r.epoch = time.Now().Add(time.Duration(i) * t.delay)
		r.Go(func() {
			time.Sleep(-r.Now())
			t.suite.Drive(r, t.scenarios[i])
		})
	}
	t.awaitIdle(t.traits.Horizon)
}

func (t *trial[C, A]) Read(outcome sched.Outcome, stopped bool) search.Facts {
	t.histories = make([]*History, len(t.runs))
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
		t.histories[i] = h
	}
	h := t.histories[t.stuck()]
	work := len(h.Callbacks) + h.valuesReceived()
	facts := search.Facts{Busy: work > 0 || len(h.Calls) > 1, End: h.End}
	waited := func(c *Call) bool { return h.Later(c.Returned.At, c.Arrived.At) }
	facts.Engaged = work > 1 || len(h.Calls) > 1 && slices.ContainsFunc(h.Calls, waited)
	if stopped {
		facts.LastEvent, facts.Unfinished = h.lastEvent(), h.unfinished()
	}
	return facts
}

// stuck is the first instance with a call that has not returned, or else the first of all.
func (t *trial[C, A]) stuck() int {
	return max(0, slices.IndexFunc(t.histories, func(h *History) bool { return h.Hung && len(h.unfinished()) > 0 }))
}

func (t *trial[C, A]) Faults(wanted func(rule string) bool) (faults []search.Fault) {
	for i, h := range t.histories {
		for _, f := range t.suite.judge(h, t.scenarios[i], t.traits.Alone) {
			if wanted(f.Rule) {
				faults = append(faults, t.finding(i, f))
			}
		}
	}
	return faults
}

// judge lists the faults of a run that count. only is the rule of its case, if that is Alone.
func (s *searched[C, A]) judge(h *History, scenario Scenario[C, A], only string) []*Fault {
	var faults []*Fault
	switch built, invalid := h.built, scenario.invalid(); {
	case built != nil && invalid == "" && built.Err != nil:
		f := Faultf(ruleBadArgs, "New returned %s for valid arguments", built.Outcome())
		// A kata with no invalid arguments has no such rule, and its first one can never be kept.
		if only != "" {
			f.Rule = only
		} else if !slices.Contains(s.rules, ruleBadArgs) {
			f.Rule = s.Cases[0].Rule
		}
		return []*Fault{f.WithHint("The brief lists what is invalid. Everything else must be accepted.")}
	case h.Hung && len(s.OnHang) == 0:
	case h.Hung && len(h.Calls) == 0: // as when the overlapping run hung before this one began
	case built != nil && invalid != "":
		faults = append(faults, h.CheckRefused(built, invalid))
	default:
		faults = s.Check(h, scenario)
	}
	return slices.DeleteFunc(faults, func(f *Fault) bool {
		switch {
		case f == nil:
			return true
		case !slices.Contains(s.rules, f.Rule):
			panic(fmt.Sprintf("kit: Check returned a fault for the rule %q, which has no case: %s", f.Rule, f.Message))
		case h.Hung:
			return !slices.Contains(s.OnHang, f.Rule) || only != "" && only != f.Rule
		}
		return only != "" && only != f.Rule && !slices.Contains(s.Alone[only], f.Rule)
	})
}

func (t *trial[C, A]) finding(i int, f *Fault) search.Fault {
	h, start := t.histories[i], time.Duration(i)*t.delay
	finding := wire.Finding{
		Rule: f.Rule, Message: f.Message, Hint: f.Hint, Details: f.Details, From: start + f.From, To: start + f.To,
	}
	if !f.placed() {
		finding.From, finding.To = start+h.End, start+h.End
	}
	return search.Fault{Finding: finding, Draw: func() (*wire.Scene, int) {
		picture, focus := h.picture(), f.focus()
		scene := &wire.Scene{Scenario: t.caption(i), Timeline: picture.Timeline(focus)}
		if f.Event.Happened() {
			return scene, t.runs[i].key(f.Event.Seq)
		}
		return scene, t.runs[i].key(picture.LikeliestCause(focus).Seq)
	}}
}

// caption describes the lineup beside the timeline of its ith scenario.
func (t *trial[C, A]) caption(i int) string {
	if len(t.scenarios) > 1 {
		return t.describe(i) + " (only the first has a timeline)"
	}
	return t.describe(i)
}

func (t *trial[C, A]) Scene() *wire.Scene {
	i := t.stuck()
	h := t.histories[i]
	picture := h.picture()
	scene := &wire.Scene{Scenario: t.caption(i), Timeline: picture.Timeline(nil)}
	if t.teaching && !h.Hung {
		scene.Summary = picture.Summary()
		if t.suite.Summarise != nil {
			scene.Summary = append(scene.Summary, t.suite.Summarise(h, t.scenarios[i])...)
		}
	}
	return scene
}

func (t *trial[C, A]) Events() map[int]search.Event {
	all := map[int]search.Event{}
	for i, h := range t.histories {
		for _, e := range h.picture().Events() {
			all[t.runs[i].key(e.Seq)] = search.Event{Lane: e.Lane, Text: e.Text}
		}
	}
	return all
}
