// Package measure holds what the tools that measure the grader share. The kata command links none of it.
package measure

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"example.com/inflight/grader"
	"example.com/inflight/grader/internal/check"
	"example.com/inflight/grader/internal/host/catalog"
)

// Main runs a tool. It exits with 1 if the tool found fault with the grader, and 2 if it could not measure.
func Main(name string, run func(ctx context.Context) (clean bool, err error)) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	clean, err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(2)
	}
	if !clean {
		os.Exit(1)
	}
}

// Root finds the repository that holds the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "solutions", "internal")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("this needs the suites and specimens; run it inside a clone of the repository")
		}
		dir = filepath.Dir(dir)
	}
}

// Katas opens the named katas of the repository in learning order, or all of them if none is named.
func Katas(ctx context.Context, root string, names []string) ([]*check.Kata, error) {
	if problem := grader.Inspect(ctx).RaceProblem; problem != "" {
		return nil, errors.New("figures without the race detector would mislead: " + problem)
	}
	for _, name := range names {
		if _, err := grader.Lookup(name); err != nil {
			return nil, fmt.Errorf("%w, and flags go before them", err)
		}
	}
	folder := func(name string) fs.FS { return os.DirFS(filepath.Join(root, name)) }
	entries, err := catalog.Load(folder("solutions"), folder("katas"))
	if err != nil {
		return nil, err
	}
	var katas []*check.Kata
	for _, entry := range entries {
		if len(names) > 0 && !slices.Contains(names, entry.Name) {
			continue
		}
		kata, err := check.Open(folder("grader"), entry)
		if err != nil {
			return nil, err
		}
		kata.Progress = func(message string) { fmt.Fprintln(os.Stderr, message) }
		katas = append(katas, kata)
	}
	return katas, nil
}
