package build

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/wire"
)

const (
	// privateDir holds a private suite, as a module of its own so that Go keeps it from the internal packages.
	privateDir = "kata"
	kitDir     = "grader/kit"
	kitPackage = modulePath + "/" + kitDir
)

// addPrivate adds a private kata's suite to the module. Its reference stays out.
func (m *module) addPrivate(sources fs.FS, kata catalog.Kata) error {
	home := solutionPackage(kata)
	m.files["go.mod"] = fmt.Appendf(slices.Clone(childMod), "\nrequire %s v0.0.0\n\nreplace %[1]s => ./%s\n",
		home, privateDir)
	m.files[privateDir+"/go.mod"] = fmt.Appendf(nil, "module %s\n\ngo 1.26.0\n", home)
	err := fs.WalkDir(kata.Files, "suite", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !isSource(entry) {
			return err
		}
		return m.addPrivateFile(kata, name)
	})
	if err != nil {
		return err
	}
	return m.collect([]tree{{"grader", sources}}, kitDir)
}

func (m *module) addPrivateFile(kata catalog.Kata, name string) error {
	if path.Dir(name) == path.Dir(catalog.AdapterFile) && name != catalog.AdapterFile {
		return kata.Faultf(name, 0, "the adapter is the one file main.go; move this code there, or into the suite")
	}
	text, err := fs.ReadFile(kata.Files, name)
	if err != nil {
		return err
	}
	home := solutionPackage(kata)
	pkg, site := intake.SuiteFile(name, text, func(imported string) bool {
		return imported == kitPackage || strings.HasPrefix(imported+"/", home+"/suite/") ||
			imported == home && name == catalog.AdapterFile
	})
	switch {
	case site == nil:
	case strings.HasPrefix(site.Note, "syntax error"):
		return doesNotCompile(kata, name, site.Line, fmt.Sprintf("%s:%d: %s", kata.Path(name), site.Line, site.Note))
	case strings.HasPrefix(site.Note, "import"):
		return kata.Faultf(name, site.Line, "%s, %s and %s/suite; its adapter may also import %[3]s",
			site.Note, kitPackage, home)
	default:
		return kata.Faultf(name, site.Line, "%s", site.Note)
	}
	m.files[path.Join(privateDir, name)] = text
	// The kit confines the process as it initialises, so no package of the suite may come before it.
	m.files[path.Join(privateDir, path.Dir(name), "0confined.go")] = fmt.Appendf(nil,
		"package %s\n\nimport _ %q\n", pkg, kitPackage)
	return nil
}

// solutionPackage is the import path by which the adapter knows a solution. In
// the kata's folder it is the reference; here the submission takes its place.
func solutionPackage(kata catalog.Kata) string {
	if kata.Private() {
		return wire.PrivateModules + kata.Name
	}
	return wire.BuiltInKatas + kata.Name
}

// kataDir is where the kata's folder lies in the module.
func kataDir(kata catalog.Kata) string {
	if kata.Private() {
		return privateDir
	}
	return "solutions/" + kata.Name
}
