package term

import (
	"os"
	"sync/atomic"
)

// Stdout is standard output, and remembers a failed write, so that no printing need check for one.
var Stdout = new(watchedOutput)

type watchedOutput struct{ failure atomic.Pointer[error] }

func (w *watchedOutput) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// Err is the first write's error, if any has failed.
func (w *watchedOutput) Err() error {
	if err := w.failure.Load(); err != nil {
		return *err
	}
	return nil
}
