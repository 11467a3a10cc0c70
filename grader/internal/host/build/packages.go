package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/scratch"
)

// compilePackages has the go command compile some packages, and all that they import, on the patched runtime.
func (s *Suite) compilePackages(ctx context.Context, packages []string) (archives, error) {
	if err := s.module.unpack(); err != nil {
		return nil, err
	}
	temp, err := scratch.New()
	if err != nil {
		return nil, err
	}
	defer temp.Remove()
	tools, flags, err := s.tools.patched(ctx, temp.Path)
	if err != nil {
		return nil, err
	}
	// With -trimpath, Go's cache ignores where the module and the overlay lie, so all suites share one library.
	flags = append(flags, "-deps", "-trimpath", "-gcflags=all="+s.compilerFlags())
	if s.tools.noRace == "" {
		// The linker wants runtime/race, though nothing imports it.
		flags, packages = append(flags, "-race"), slices.Concat(packages, []string{"runtime/race"})
	} else {
		tools.env = append(tools.env, "CGO_ENABLED=0") // or package net would want the C compiler
	}
	flags = slices.Concat(flags, []string{"--"}, packages)

	all, err := tools.goRun(ctx, append([]string{"list"}, flags...)...)
	if err != nil {
		return nil, err
	}
	built := tally{packages: strings.Fields(string(all)), progress: s.progress}
	found := archives{}
	list := []string{"list", "-export", "-v", "-f", "archive {{.ImportPath}}={{.Export}}"}
	err = tools.goScan(ctx, append(list, flags...), func(line string) bool {
		entry, isArchive := strings.CutPrefix(line, "archive ")
		if path, file, _ := strings.Cut(entry, "="); isArchive && file != "" {
			found[path] = file
		}
		return isArchive || built.count(line)
	})
	if err != nil && slices.Contains(strings.Split(err.Error(), "\n"), "# runtime") && !isFullDisk(err) {
		return nil, fmt.Errorf("%w %s: %w", errMisfit, s.GoVersion(), err)
	}
	return found, err
}

func isFullDisk(err error) bool { return strings.Contains(err.Error(), "no space left") }

// tally reports each fifth of a build. Go does not name what it finds in its cache, so a short build says nothing.
type tally struct {
	packages []string
	started  int
	progress func(message string)
}

// count reports whether a line of go's output names a package that it has started on.
func (t *tally) count(line string) bool {
	if !slices.Contains(t.packages, line) {
		return false
	}
	const steps = 5
	before := steps * t.started / len(t.packages)
	t.started++
	if now := steps * t.started / len(t.packages); now > before && now < steps {
		t.progress(fmt.Sprintf("Compiling: %d%% of %d packages.", 100*now/steps, len(t.packages)))
	}
	return true
}
