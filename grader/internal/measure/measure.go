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
	"strings"
	"syscall"

	"example.com/inflight/grader/internal/build"
	"example.com/inflight/grader/internal/catalog"
	"example.com/inflight/grader/internal/engine"
	"example.com/inflight/grader/internal/intake"
	"example.com/inflight/grader/internal/specimen"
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

// Kata is a kata of the repository, with its specimens.
type Kata struct {
	catalog.Kata
	Specimens []specimen.Specimen // the reference first
	sources   fs.FS
	suite     *build.Suite
}

// Katas loads the named katas in learning order, or all of them if none is named.
func Katas(root string, names []string) ([]*Kata, error) {
	sources := os.DirFS(filepath.Join(root, "grader"))
	entries, err := catalog.Load(os.DirFS(filepath.Join(root, "solutions")), os.DirFS(filepath.Join(root, "katas")))
	if err != nil {
		return nil, err
	}
	var katas []*Kata
	var known []string
	for _, entry := range entries {
		known = append(known, entry.Name)
		if len(names) > 0 && !slices.Contains(names, entry.Name) {
			continue
		}
		specimens, err := specimen.Load(filepath.Join(root, "solutions"), entry.Name)
		if err != nil {
			return nil, err
		}
		katas = append(katas, &Kata{Kata: entry, Specimens: specimens, sources: sources})
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no kata %q; the katas are %s, and flags go before them", name, strings.Join(known, ", "))
		}
	}
	return katas, nil
}

// Prepare compiles the kata's suite as it is on disk now. It must come before Build.
func (k *Kata) Prepare(ctx context.Context) (err error) {
	if k.suite, err = build.Open(ctx, k.sources, k.Kata); err != nil {
		return err
	}
	if err := k.suite.Prepare(ctx, func(message string) { fmt.Fprintln(os.Stderr, message) }); err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	if why := k.suite.NoRace(); why != "" {
		return errors.New("figures without the race detector would mislead: " + why)
	}
	return nil
}

// Build links a solution against the suite. The program must be closed.
func (k *Kata) Build(ctx context.Context, text []byte) (*engine.Program, error) {
	source, err := intake.FromBytes(k.Name+".go", text, intake.Policy{Entry: k.Entry})
	if err != nil {
		return nil, err
	}
	return engine.Build(ctx, k.suite, k.Kata, source)
}

// Requiring is the same kata with every rule required but the given ones.
func (k *Kata) Requiring(allBut []string) *Kata {
	changed := *k
	changed.Rules = slices.Clone(k.Rules)
	for i, rule := range changed.Rules {
		changed.Rules[i].Stretch = slices.Contains(allBut, rule.Name)
	}
	return &changed
}

// IsStretch reports whether the kata has a stretch rule of that name.
func (k *Kata) IsStretch(name string) bool {
	return slices.ContainsFunc(k.Rules, func(rule catalog.Rule) bool { return rule.Name == name && rule.Stretch })
}
