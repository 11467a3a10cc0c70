// Package batch grades many submissions, several at a time.
package batch

import (
	"context"

	"golang.org/x/sync/errgroup"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
)

// Batch is some submissions to one kata.
type Batch struct {
	Kata    grader.Kata
	Entries []Entry
	Options grader.Options
	Jobs    int
}

// Meter is told how a batch is going, from several goroutines at once.
type Meter interface {
	// Say passes on the grader's news of slow one-off work.
	Say(message string)
	Searched(done, total int)
	Count(finished report.Result)
}

// Run grades the entries and returns their results in the same order. If ctx is
// cancelled, it returns those that had finished.
func (b Batch) Run(ctx context.Context, meter Meter) []report.Result {
	b.Options.Progress = meter.Say
	b.Options.Searched = meter.Searched
	slots := make([]*report.Result, len(b.Entries))
	var group errgroup.Group
	group.SetLimit(b.Jobs)
	for i, entry := range b.Entries {
		group.Go(func() error {
			if ctx.Err() != nil {
				return nil
			}
			result := b.grade(ctx, entry)
			if result.Verdict != report.Error || ctx.Err() == nil {
				slots[i] = &result
				meter.Count(result)
			}
			return nil
		})
	}
	_ = group.Wait() // a failure is a result, never an error

	var finished []report.Result
	for _, result := range slots {
		if result != nil {
			finished = append(finished, *result)
		}
	}
	return finished
}

func (b Batch) grade(ctx context.Context, entry Entry) report.Result {
	sub, err := Submission(ctx, entry.Path)
	if err != nil {
		entry.refusal = err.Error()
	}
	if entry.refusal == "" {
		return b.Kata.Grade(ctx, sub, b.Options)
	}
	// An empty source gives a complete Invalid result without touching the path.
	result := b.Kata.Grade(ctx, grader.Submission{Path: entry.Path, Source: []byte{}}, b.Options)
	if result.Verdict == report.Invalid {
		result.Message = entry.refusal
	}
	return result
}
