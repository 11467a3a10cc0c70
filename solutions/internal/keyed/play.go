package keyed

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/grader/sim"
	"example.com/inflight/solutions/internal/callers"
	"example.com/inflight/solutions/internal/simpler"
)

// Awkward is a long span that no coarser unit, and no float32, holds to the microsecond.
const Awkward = 23*time.Hour + 987_654*time.Microsecond

// Jobs say how the sources behave, in order of starting. The last stands for all later ones too.
type Jobs []callers.Job

// Taking makes jobs that succeed after these times.
func Taking(times ...time.Duration) Jobs {
	jobs := make(Jobs, len(times))
	for i, takes := range times {
		jobs[i].Takes = takes
	}
	return jobs
}

// GenerateJobs makes one to three jobs whose times are mostly multiples of step. None panics.
func GenerateJobs(dice *rand.Rand, step time.Duration) Jobs {
	jobs := make(Jobs, 1+dice.IntN(3))
	for i := range jobs {
		jobs[i] = callers.Job{
			Takes:    sim.Pick(dice, 0, step/2, step, step, step, 2*step, 3*step),
			Ending:   sim.Pick(dice, callers.Succeed, callers.Succeed, callers.Fail),
			OnCancel: sim.Pick(dice, sim.ReturnCtxErr, sim.ReturnCtxErr, sim.ReturnCtxErr, sim.Ignore),
		}
	}
	return jobs
}

// Describe words the jobs. noun is what the kata calls a source.
func (j Jobs) Describe(noun string) string {
	if len(j) == 1 {
		return "each " + noun + " runs " + j[0].String()
	}
	words := make([]string, len(j))
	for i, job := range j {
		words[i] = fmt.Sprint(noun, " ", i+1, " runs ", job)
	}
	words[len(j)-1] = "later ones " + j[len(j)-1].String()
	return strings.Join(words, ", ")
}

// Longest is the most time that one of the jobs can take.
func (j Jobs) Longest() (longest time.Duration) {
	for _, job := range j {
		longest = max(longest, job.Takes+job.Cleanup)
	}
	return longest
}

// Smaller lists shorter and plainer lists of jobs.
func (j Jobs) Smaller() []Jobs {
	var all []Jobs
	for _, jobs := range append(sim.Fewer(j), sim.Simpler(j, simplerJobs)...) {
		if len(jobs) > 0 {
			all = append(all, jobs)
		}
	}
	return all
}

func simplerJobs(job callers.Job) []callers.Job {
	all := job.Simpler()
	for _, job.Takes = range simpler.Durations(job.Takes) {
		all = append(all, job)
	}
	return all
}

// Get is the method of a solution that asks for a key. Keys and values are interfaces, so that either can be nil.
type Get = func(context.Context, any) (any, error)

// Seen is what a run observes beyond its history.
type Seen struct {
	started  sim.Counter
	requests sim.Log[request]
	answers  sim.Log[answer]
}

// request is the keys given to the source with that ID.
type request struct {
	id, instance int
	keys         []int
}

// answer is the value that the caller with that ID got.
type answer struct {
	id    int
	value any
}

// value is what the source gives for a key. Unless it is blank, it names the source and the run.
func (q request) value(key int) any {
	if key == Blank {
		return nil
	}
	return Name(key) + " from call " + strconv.Itoa(q.id+1) + strings.Repeat(" of the other run", q.instance)
}

// Supply plays the next source. It gives values even when it fails.
func (s *Seen) Supply(
	ctx context.Context, r *sim.Run, noun string, jobs Jobs, asked ...any,
) (id int, values map[any]any, err error) {
	q := request{id: s.started.Next(), instance: r.Instance, keys: Numbers(asked...)}
	s.requests.Add(r, q)
	values = make(map[any]any, len(asked))
	for _, n := range q.keys {
		if n != Absent {
			values[keyOf(n)] = q.value(n)
		}
	}
	if len(values) == 0 && q.id%2 == 1 {
		values = nil // finding nothing is a nil map as often as an empty one
	}
	script := jobs[min(q.id, len(jobs)-1)].Script(q.id, noun+" "+strconv.Itoa(q.id+1))
	script.Note = Names(q.keys)
	return q.id, values, r.Work(ctx, script)
}

// Ask makes the call of the caller with that ID.
func (s *Seen) Ask(ctx context.Context, r *sim.Run, get Get, id, key int) error {
	value, err := get(ctx, keyOf(key))
	if err == nil {
		s.answers.Add(r, answer{id, value})
	}
	return err
}
