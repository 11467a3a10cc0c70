package grader

import (
	"io/fs"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
)

// WithoutAnswers returns, by their paths, just the files of a private kata's folder that grading needs.
// The stub stands in for the reference. They hold the suite, so they are still not for a candidate.
// It is nil for a built-in kata.
func (k Kata) WithoutAnswers() map[string][]byte {
	if !k.Private() {
		return nil
	}
	files := map[string][]byte{}
	// The files are in memory, so reading them cannot fail.
	_ = fs.WalkDir(k.spec.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if name == catalog.ManifestFile || name == catalog.BriefFile || name == k.spec.StubFile() ||
			strings.HasPrefix(name, "suite/") && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			files[name], _ = fs.ReadFile(k.spec.Files, name)
		}
		return nil
	})
	files[k.spec.SolutionFile()] = files[k.spec.StubFile()]
	return files
}
