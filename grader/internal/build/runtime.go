package build

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"example.com/inflight/grader/internal/baton"
)

// overlay writes the patched runtime's files into the cache, and returns the file that go build's -overlay takes.
func (tc toolchain) overlay() (string, error) {
	files, err := baton.Patch(os.DirFS(tc.settings.GOROOT))
	if err != nil {
		return "", fmt.Errorf("the scheduler does not fit %s: %w", tc.settings.GOVERSION, err)
	}
	dir := filepath.Join(tc.dir, "_runtime", tc.settings.GOVERSION)
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for name, text := range files {
		patched := filepath.Join(dir, filepath.FromSlash(name))
		overlay.Replace[filepath.Join(tc.settings.GOROOT, filepath.FromSlash(name))] = patched
		if err := writeWhole(patched, text); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, writeWhole(name, data)
}
