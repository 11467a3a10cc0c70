package engine

import (
	"context"
	"errors"

	"example.com/inflight/grader/internal/host/proc"
	"example.com/inflight/grader/internal/wire"
)

// A grading's children share proc.GradingMemory. Each starts with a part of it, which is enough for nearly all code.
const (
	usualShare = 120 << 20
	// The last worker has the scenarios with thousands of goroutines.
	wideShare = proc.GradingMemory - (wire.Workers-1)*usualShare
)

var errOutgrown = errors.New("the child needs more than its share of memory")

// launch runs one child to its end. One that outgrows its share is started again, alone, with the whole.
// It does the same things the second time, so only the whole bears on a verdict.
func (p *Program) launch(ctx context.Context, request wire.Request) (transcript, error) {
	share := int64(usualShare)
	if request.Survey == nil {
		share = proc.GradingMemory / investigators
	} else if request.Survey.Worker == wire.Workers-1 {
		share = wideShare
	}
	t, err := p.launchInTurn(ctx, request, share)
	if err == errOutgrown {
		return p.launchInTurn(ctx, request, proc.GradingMemory)
	}
	return t, err
}

func (p *Program) launchInTurn(ctx context.Context, request wire.Request, memory int64) (transcript, error) {
	if err := p.memory.Acquire(ctx, memory); err != nil {
		return transcript{}, err
	}
	defer p.memory.Release(memory)
	return p.launchWith(ctx, request, memory)
}
