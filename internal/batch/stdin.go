package batch

import (
	"context"
	"fmt"
	"io"
	"os"

	"example.com/inflight/grader"
	"example.com/inflight/internal/address"
)

// maxStdin is a little over what the grader takes, so that it is the grader that refuses too much.
const maxStdin = 65 << 20

// Submission makes a submission of a PATH. For "-" it reads standard input to its end.
func Submission(ctx context.Context, path string) (grader.Submission, error) {
	sub := grader.Submission{Path: path}
	if path != address.Stdin {
		return sub, nil
	}
	// A read of a terminal cannot be stopped, so after Ctrl-C it is left behind.
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(os.Stdin, maxStdin))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return sub, ctx.Err()
	case err := <-done:
		if err != nil {
			return sub, fmt.Errorf("cannot read standard input: %w", err)
		}
		sub.Source = data
		return sub, nil
	}
}
