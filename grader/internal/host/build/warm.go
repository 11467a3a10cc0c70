package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/intake"
)

// Warm compiles every package that a submission may import, so that no grading has to. It follows Prepare.
func (s *Suite) Warm(ctx context.Context) error {
	if err := s.tools.keepLibraries(ctx); err != nil {
		return err
	}
	if readMemo(s.everythingMemo()).keep() {
		return nil
	}
	standard, err := s.tools.standardPackages(ctx)
	if err != nil {
		return err
	}
	s.progress("Building every package that a solution may import. This happens once, and can take a minute or two.")
	all, err := s.compilePackages(ctx, intake.Importable(standard))
	if err != nil {
		return fmt.Errorf("cannot build the standard library: %w", err)
	}
	return cannotWriteCache(all.writeMemo(s.everythingMemo()))
}

// everythingMemo is shared by all suites, so it is named for only what they have in common.
func (s *Suite) everythingMemo() string {
	sum := sha256.New()
	fmt.Fprintln(sum, s.tools.settings, s.tools.noRace, s.compilerFlags(), libraries())
	var patch []string
	for name := range s.module.files {
		if strings.HasPrefix(name, patchDirs[0]+"/") {
			patch = append(patch, name)
		}
	}
	slices.Sort(patch)
	for _, name := range patch {
		sum.Write(s.module.files[name])
	}
	return filepath.Join(s.tools.sharedDir(), fmt.Sprintf("archives-%.8x", sum.Sum(nil)))
}

// warmed returns what Warm compiled, if that has all of the packages and is still in Go's cache.
// It does not mark them as used: in a container, that would copy each file.
func (s *Suite) warmed(packages []string) (archives, bool) {
	all := readMemo(s.everythingMemo())
	return all, !slices.ContainsFunc(packages, func(path string) bool { return all[path] == "" }) && all.exist()
}

func (tc toolchain) standardPackages(ctx context.Context) ([]string, error) {
	out, err := tc.goRun(ctx, "list", "-find", "-f", "{{if .GoFiles}}{{.ImportPath}}{{end}}", "std")
	return strings.Fields(string(out)), err
}
