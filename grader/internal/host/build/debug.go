package build

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/inflight/grader/internal/host/intake"
)

// BuildStandalone is Build for a debugger: the child needs no parent, has debugging information, and its
// solution is not optimised. paths are where the debugger will find the source's own files.
func (s *Suite) BuildStandalone(ctx context.Context, source intake.Source, dir string, paths []string) (Child, error) {
	for _, path := range paths {
		if strings.ContainsAny(path, "\r\n") {
			return Child{}, fmt.Errorf("a debugger cannot open %q; take the line break out of its name", path)
		}
	}
	debuggable := *s
	debuggable.debug = true
	if err := debuggable.compileSuite(ctx); err != nil {
		return Child{}, err
	}
	return job{Suite: &debuggable, dir: dir, source: source, paths: paths}.build(ctx)
}

// compilerFlags is for the packages that the go command compiles. A grading
// leaves out debugging information, which is slow to make and to link.
func (s *Suite) compilerFlags() string { return fmt.Sprintf("-dwarf=%t", s.debug) }

// submissionFlags is for the submission and the adapter, in which a generic solution is compiled.
func (s *Suite) submissionFlags() []string {
	if s.debug {
		return []string{"-N"}
	}
	return []string{"-dwarf=false"}
}

func (s *Suite) linkerFlags() []string {
	if s.debug {
		return []string{"-X", childPackage + ".standalone=true"}
	}
	return []string{"-s", "-w"}
}

// attribute has the rewritten files pass for those at the job's paths, whose lines they share.
func (j job) attribute(rewritten []string) {
	for i, path := range j.paths {
		rewritten[i] = fmt.Sprintf("//line %s:1:1\n%s", filepath.ToSlash(path), rewritten[i])
	}
}
