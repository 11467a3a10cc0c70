package kit

import (
	"fmt"
	"slices"
	"time"

	"example.com/inflight/grader/timeline"
)

// The rules that the ready-made checks and cases name.
const (
	ruleLimit     = "limit"
	ruleKeepsBusy = "keeps-busy"
	ruleFIFO      = "fifo"
	rulePriority  = "priority"
	ruleResult    = "result"
	ruleCancel    = "cancel"
	rulePanic     = "panic"
	ruleBadArgs   = "bad-args"
	ruleNoLeaks   = "no-leaks"
)

// Fault is how a run broke a rule. A nil *Fault means that nothing is wrong.
// Its methods change it and return it, and do nothing to nil.
type Fault struct {
	Rule    string
	Message string // one sentence of facts, with no capital or full stop
	Hint    string // the likely cause, short of the answer
	// From and To are marked on the timeline, and the Lanes with these labels are never left out of it.
	From, To time.Duration
	Lanes    []string
	Details  []string // preformatted lines, at most 74 columns wide
	// Event is the moment that broke the rule, if one did. The report names the solution's line behind it.
	Event Moment
}

// Faultf makes a fault with a message. Under %v, a Duration or a Moment is shown as a time on the
// timeline, and a Lane, or anything that embeds one, by its label. Those labels become the fault's Lanes.
func Faultf(rule, format string, args ...any) *Fault {
	f, shown := &Fault{Rule: rule}, slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case time.Duration:
			shown[i] = Clock(arg)
		case Moment:
			shown[i] = Clock(arg.At)
		case interface{ label() string }:
			shown[i] = arg.label()
			f.On(arg.label())
		}
	}
	f.Message = fmt.Sprintf(format, shown...)
	return f
}

func (l Lane) label() string { return l.Label }

// Clock shows a time as the timeline does.
func Clock(d time.Duration) string { return timeline.Clock(d) }

// As charges the fault to another rule, for a kata that has its own name for a ready-made check.
func (f *Fault) As(rule string) *Fault { return f.with(func() { f.Rule = rule }) }

// WithHint sets the hint.
func (f *Fault) WithHint(hint string) *Fault { return f.with(func() { f.Hint = hint }) }

// At sets the event, and marks its instant.
func (f *Fault) At(event Moment) *Fault {
	return f.with(func() { f.Event, f.From, f.To = event, event.At, event.At })
}

// During marks a span. To name an event too, call At first.
func (f *Fault) During(from, to time.Duration) *Fault {
	return f.with(func() { f.From, f.To = from, to })
}

// On adds lanes.
func (f *Fault) On(labels ...string) *Fault {
	return f.with(func() {
		for _, label := range labels {
			if !slices.Contains(f.Lanes, label) {
				f.Lanes = append(f.Lanes, label)
			}
		}
	})
}

func (f *Fault) with(change func()) *Fault {
	if f != nil {
		change()
	}
	return f
}

// placed reports whether it says when the rule was broken.
func (f *Fault) placed() bool { return f.From > 0 || f.To > 0 || len(f.Lanes) > 0 }
