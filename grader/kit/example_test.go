package kit_test

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/inflight/grader/kit"
)

const ms = time.Millisecond

// Gate stands for a solution: it lets so many calls of fn run at once.
type Gate chan struct{}

func NewGate(limit int) (Gate, error) {
	if limit < 1 {
		return nil, errors.New("limit must be at least 1")
	}
	return make(Gate, limit), nil
}

func (g Gate) Do(ctx context.Context, fn func(context.Context) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case g <- struct{}{}:
		defer func() { <-g }()
		return fn(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// This is a whole suite, for a gate that runs callbacks under a limit. Only the grader can run it.
func ExampleSuite() {
	type scenario = kit.Scenario[kit.Limit, struct{}]
	kit.Suite[kit.Limit, struct{}]{
		Cases:    kit.SlotCases[struct{}]("limit", "keeps-busy", "result", "cancel", "bad-args"),
		Generate: kit.RandomSlots[struct{}],
		Drive: func(r *kit.Run, s scenario) {
			var gate Gate
			if r.Construct(func() (err error) { gate, err = NewGate(int(s.Config)); return err }) {
				s.Play(r, func(p *kit.Player, _ struct{}) {
					_ = p.Call(func(ctx context.Context) error { return gate.Do(ctx, p.Callback) })
				})
			}
		},
		Check: func(h *kit.History, s scenario) []*kit.Fault {
			callers := kit.ServedByCallback(h, s.Actors)
			return append(callers.CheckSlots(int(s.Config)), callers.CheckCancel(), callers.CheckResult())
		},
		OnHang: []string{"cancel"},
	}.Main()
}

func ExampleScenario() {
	at := kit.At[string]
	s := kit.Of(kit.Limit(2), at(0).With("write").Runs(10*ms).Fails(), at(ms).With("read").CancelAt(5*ms))
	fmt.Println(s)
	fmt.Println(kit.Of(kit.Limit(1), at(5*ms).With("read").Every(ms, 300)...).And(kit.Next[string]().With("close")))
	// Output:
	// limit 2; a at 0ms (write, runs 10ms then fails), b at 1ms (read, cancelled at 5ms)
	// limit 1; a to #300 every 1ms from 5ms (read), #301 right after #300 (close)
}

func ExampleScenario_AsTasks() {
	task := kit.Actor[struct{}]{}
	fmt.Println(kit.Of(kit.Limit(2), task.Runs(10*ms), task.Runs(5*ms).Panics()).AsTasks("upload"))
	// Output: limit 2; 2 uploads (10ms, 5ms then panics)
}

// A check is a plain function of a history, so it can be tested on one that is written by hand.
func ExampleFaultf() {
	atOnce := func(h *kit.History) *kit.Fault {
		for _, call := range h.Calls {
			if h.Later(call.Returned.At, call.Arrived.At) {
				return kit.Faultf("non-blocking", "%v blocked until %v", call, call.Returned).
					At(call.Returned).WithHint("What does it wait for?")
			}
		}
		return nil
	}
	fault := atOnce(&kit.History{Calls: []*kit.Call{{
		Lane: kit.Lane{Label: "a"}, Arrived: kit.Moment{Seq: 1}, Returned: kit.Moment{At: 1500 * ms, Seq: 2},
	}}})
	fmt.Println(fault.Rule, fault.Lanes, fault.Message)
	// Output: non-blocking [a] a blocked until 1500ms
}
