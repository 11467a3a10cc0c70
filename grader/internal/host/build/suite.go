// Package build turns a submission into a suite's child. The go command builds
// everything else once; each submission then costs two compiles and a link,
// run directly, so nothing in a submission can steer the build.
package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
)

const (
	hookPackage  = modulePath + "/grader/internal/child/sched"
	childPackage = modulePath + "/grader/internal/child"
)

// Suite is one kata's suite, compiled and ready to link against submissions.
type Suite struct {
	kata     catalog.Kata
	module   module
	stub     []byte
	tools    toolchain
	archives archives
	progress func(message string)
	// misfit is the version of the user's Go, if tools is another that the patch fits.
	misfit string
	debug  bool // the build is for a debugger
}

// Open reads a kata's suite and finds the toolchain.
func Open(ctx context.Context, sources fs.FS, kata catalog.Kata) (*Suite, error) {
	s := &Suite{kata: kata}
	var err error
	if s.module, err = readModule(sources, kata); err != nil {
		return nil, err
	}
	if s.stub, err = fs.ReadFile(kata.Files, kata.StubFile()); err != nil {
		return nil, err
	}
	if err := s.module.place(); err != nil {
		return nil, err
	}
	s.tools, err = findToolchain(ctx, s.module.dir)
	return s, err
}

// Version identifies the suite's source.
func (s *Suite) Version() string { return s.module.hash }

// GoVersion is the toolchain's version. Prepare may change it.
func (s *Suite) GoVersion() string { return s.tools.settings.GOVERSION }

// NoRace says why children are built without the race detector, or is empty.
func (s *Suite) NoRace() string { return s.tools.noRace }

// Notes is what a result should say of how its child was built.
func (s *Suite) Notes() []string {
	var notes []string
	if s.misfit != "" {
		notes = append(notes, fmt.Sprintf("This was built with %s, as the scheduler does not fit %s yet.",
			s.GoVersion(), s.misfit))
	}
	if s.tools.noRace != "" {
		notes = append(notes, "Data races were not checked: "+s.tools.noRace+".")
	}
	return notes
}

// Stub is the kata's pristine stub, as it would read if it were submitted.
func (s *Suite) Stub() string { return strings.TrimSuffix(string(s.stub), "\n") + "\n" }

// Prepare compiles the suite, unless Go's cache has it. Only here is anything downloaded.
func (s *Suite) Prepare(ctx context.Context, progress func(string)) error {
	s.progress = progress
	if !s.tools.isKnownMisfit() {
		err := s.compileSuite(ctx)
		if !errors.Is(err, errMisfit) {
			return err
		}
		progress(fmt.Sprintf("The scheduler does not fit %s yet. Fetching %s, once.", s.GoVersion(), newestFit))
	}
	if err := s.fallBack(ctx); err != nil {
		return err
	}
	return s.compileSuite(ctx)
}

func (s *Suite) compileSuite(ctx context.Context) error {
	isSolution := func(path string) bool { return path == s.solutionPackage() }
	packages := slices.DeleteFunc(importsOf(s.adapter()), isSolution)
	packages = append(packages, hookPackage, childPackage)
	what := s.kata.Name + " suite"
	if s.debug {
		what += " for a debugger"
	}
	build := func() (archives, error) {
		s.progress("Building the " + what + ". This happens once, and the very first can take a minute.")
		return s.compilePackages(ctx, packages)
	}
	var err error
	s.archives, err = s.remembered(packages, build)
	if err != nil && s.tools.noRace == "" && ctx.Err() == nil {
		if s.tools.noRace = whyNoRace(err); s.tools.noRace != "" {
			s.archives, err = s.remembered(packages, build)
		}
	}
	if err != nil {
		return s.explainSuite(err)
	}
	return nil
}

// whyNoRace recognises the failures that a build without the detector would not have.
func whyNoRace(err error) string {
	switch text := err.Error(); {
	case isFullDisk(err):
		return ""
	case strings.Contains(text, "-race is not supported"):
		return "the race detector does not support " + runtime.GOOS + "/" + runtime.GOARCH
	case strings.Contains(text, "# runtime/cgo"):
		return "the race detector needs a C compiler, and the one found does not work; " + installCompiler
	}
	return ""
}

func (s *Suite) solutionPackage() string { return solutionPackage(s.kata) }

func (s *Suite) adapter() []byte {
	return s.module.files[path.Join(kataDir(s.kata), catalog.AdapterFile)]
}
