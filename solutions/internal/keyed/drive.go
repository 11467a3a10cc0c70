package keyed

import (
	"context"
	"strconv"
	"strings"

	"example.com/inflight/grader/kit"
)

// Get is the method of a solution that asks for a key. Keys and values are interfaces, so that either can be nil.
type Get = func(context.Context, any) (any, error)

// request is the keys that a source was given. They are recorded in order of the sources' IDs.
type request []Key

// answer is the value that the caller with that ID got.
type answer struct {
	id    int
	value any
}

// value is what a source gives for a key, unless that is NilValued.
type value struct {
	key      Key
	source   string
	instance int
}

func (v value) String() string {
	return v.source + "'s value for " + v.key.String() + strings.Repeat(" in the second run", v.instance)
}

// Supplier plays the sources of one run.
type Supplier struct {
	Run     *kit.Run
	Noun    string // what the kata calls a source
	Scripts Scripts
	started kit.Counter
}

// Supply plays the next source. It gives values even when it fails.
func (s *Supplier) Supply(ctx context.Context, asked ...any) (id int, values map[any]any, err error) {
	id, keys := s.started.Next(), Unbox(asked...)
	s.Run.Record(request(keys))
	lane := kit.Lane{ID: id, Label: s.Noun + " " + strconv.Itoa(id+1), Note: List(keys)}
	values = make(map[any]any, len(keys))
	for _, key := range keys {
		if key == NilValued {
			values[key.box()] = nil
		} else if key != Missing {
			values[key.box()] = value{key, lane.Label, s.Run.Instance}
		}
	}
	if len(values) == 0 && id%2 == 1 {
		values = nil // finding nothing is a nil map as often as an empty one
	}
	return id, values, s.Run.Callback(ctx, lane, s.Scripts[min(id, len(s.Scripts)-1)])
}

// Call makes a player's call, and records the value that it gets.
func Call(r *kit.Run, p *kit.Player, get Get, key Key) {
	_ = p.Call(func(ctx context.Context) error {
		got, err := get(ctx, key.box())
		r.Record(answer{p.ID, got})
		return err
	})
}
