package kit

import (
	"context"
	"errors"
)

// Player is an actor who has arrived.
type Player struct {
	// Lane has the actor's ID and label, and its action as the note. It may be changed before Call.
	Lane

	run    *Run
	cancel Cancel
	script Script
	// inherited, unless nil, is the context of a Spawned actor.
	inherited context.Context
	// spawn, unless nil, starts the actors that its callback spawns.
	spawn func(context.Context)
}

// Play starts the actors, and calls act for each as it arrives. It does not wait for them, though the run does.
func (s Scenario[C, A]) Play(r *Run, act func(*Player, A)) {
	for first, a := range s.Actors {
		if (a.Follows || a.Spawned) && first > 0 {
			continue
		}
		r.Go(func() {
			for id := first; id == first || id < len(s.Actors) && s.Actors[id].Follows; id++ {
				s.arrive(r, id, nil, act)
			}
		})
	}
}

func (s Scenario[C, A]) arrive(r *Run, id int, inherited context.Context, act func(*Player, A)) {
	a := &s.Actors[id]
	p := &Player{Lane: s.Lane(id), run: r, cancel: a.Cancel, script: a.Script, inherited: inherited}
	spawned := func(id int) bool { return id < len(s.Actors) && s.Actors[id].Spawned }
	if inherited == nil && spawned(id+1) {
		p.spawn = func(ctx context.Context) {
			shared := context.WithoutCancel(ctx)
			for child := id + 1; spawned(child); child++ {
				r.Go(func() { s.arrive(r, child, shared, act) })
			}
		}
	}
	if a.At > r.Now() {
		r.SleepUntil(a.At)
	}
	act(p, a.Action)
}

// Lane is the lane of the actor with that ID.
func (s Scenario[C, A]) Lane(id int) Lane {
	return Lane{ID: id, Label: Label(id), Note: describe(s.Actors[id].Action)}
}

// Call makes the actor's call of the solution, with a context that ends as the actor says. It returns invoke's error.
func (p *Player) Call(invoke func(context.Context) error) error {
	return p.run.Call(p.Lane, p.cancel, func(ctx context.Context) error {
		if p.inherited != nil {
			ctx = p.inherited
		}
		return invoke(ctx)
	})
}

// errRefused stands in the history for the false of a call made by Try.
var errRefused = errors.New("refused")

// Try is Call for a method that takes no context and answers yes or no. In the history a no has
// an Err, but it is shown as a refusal, and the call's Outcome is "true" or "false".
func (p *Player) Try(invoke func() bool) (answer bool) {
	_ = p.run.Call(p.Lane, p.cancel, func(ctx context.Context) error {
		ctx.Value(callKey{}).(*Call).yesOrNo = true
		if answer = invoke(); !answer {
			return errRefused
		}
		return nil
	})
	return answer
}

// Callback plays the actor's script. Hand it to the solution as the function to run.
func (p *Player) Callback(ctx context.Context) error {
	if p.spawn != nil {
		p.spawn(ctx)
	}
	return p.run.Callback(ctx, p.Lane, p.script)
}
