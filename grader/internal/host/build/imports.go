package build

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/report"
)

// writeImports tells the compiler and linker where each package is, and compiles those that the suite lacks.
func (j job) writeImports(ctx context.Context) (archives, error) {
	all := maps.Clone(j.archives)
	missing := slices.DeleteFunc(slices.Clone(j.source.Imports), func(path string) bool { return all[path] != "" })
	if len(missing) > 0 {
		more, err := j.archivesOf(ctx, missing)
		if err != nil {
			return nil, err
		}
		maps.Copy(all, more)
	}
	all[j.solutionPackage()] = filepath.Join(j.dir, "solution.a")
	return all, os.WriteFile(filepath.Join(j.dir, "importcfg"), all.config(), 0o600)
}

func (j job) archivesOf(ctx context.Context, packages []string) (archives, error) {
	if all, ok := j.warmed(packages); ok {
		return all, nil
	}
	return j.remembered(packages, func() (archives, error) {
		if err := j.checkExist(ctx, packages); err != nil {
			return nil, err
		}
		return j.compilePackages(ctx, packages)
	})
}

// checkExist refuses what is neither a library nor one of this toolchain's standard packages.
// So only exact names reach the go command, which would take "all" or "cmd" for patterns.
func (j job) checkExist(ctx context.Context, paths []string) error {
	standard, err := j.tools.standardPackages(ctx)
	if err != nil {
		return err
	}
	known := append(standard, j.source.Libraries...)
	for _, path := range paths {
		if !slices.Contains(known, path) {
			return &intake.Refusal{
				Message: fmt.Sprintf("it imports %q, and %s has no such standard package; check the spelling, "+
					"or whether it needs a newer Go. A solution is one package: if this is one of its own, "+
					"ask its author to move that code in beside the rest",
					path, j.GoVersion()),
				Sites: j.sitesOf(strconv.Quote(path)),
			}
		}
	}
	return nil
}

func (j job) sitesOf(text string) []report.Site {
	for _, file := range j.source.Files {
		if before, _, ok := strings.Cut(file.Text, text); ok {
			return []report.Site{{File: file.Name, Line: 1 + strings.Count(before, "\n")}}
		}
	}
	return nil
}
