package build

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// archives maps import paths to their compiled files in Go's build cache.
type archives map[string]string

// archiveLine is go list's answer for a package, which is noise beside its complaints.
var archiveLine = regexp.MustCompile(`(?m)^archive .*\n`)

// compiled returns the archives of some packages and all that they import. The
// answer is remembered, because asking the go command costs a tenth of a second.
func (s *Suite) compiled(ctx context.Context, packages []string, slow func() error) (archives, error) {
	key := sha256.Sum256(fmt.Append(nil, s.tools.settings, s.tools.noRace, packages))
	memo := filepath.Join(s.tools.dir, fmt.Sprintf("archives-%x.json", key[:8]))
	var found archives
	if data, err := os.ReadFile(memo); err == nil && json.Unmarshal(data, &found) == nil && found.intact() {
		return found, nil
	}
	if err := slow(); err != nil {
		return nil, err
	}

	overlay, err := s.tools.overlay()
	if err != nil {
		return nil, err
	}
	args := []string{"list", "-deps", "-export", "-trimpath", "-overlay", overlay, "-f", "archive {{.ImportPath}}={{.Export}}"}
	if s.tools.noRace == "" {
		// The linker wants runtime/race, though nothing imports it.
		args, packages = append(args, "-race"), slices.Concat(packages, []string{"runtime/race"})
	}
	out, err := s.tools.goRun(ctx, []string{"GOPROXY=off"}, slices.Concat(args, []string{"--"}, packages)...)
	if err != nil {
		return nil, errors.New(archiveLine.ReplaceAllString(err.Error()+"\n", ""))
	}
	found = archives{}
	for line := range strings.Lines(string(out)) {
		entry, isArchive := strings.CutPrefix(strings.TrimSpace(line), "archive ")
		if path, file, _ := strings.Cut(entry, "="); isArchive && file != "" {
			found[path] = file
		}
	}
	data, err := json.Marshal(found)
	if err != nil {
		return nil, err
	}
	return found, writeWhole(memo, data)
}

// intact is false once Go has trimmed or cleaned its cache.
func (a archives) intact() bool {
	for _, file := range a {
		if _, err := os.Stat(file); err != nil {
			return false
		}
	}
	return len(a) > 0
}

// config is the archives in the form that the compiler and linker read.
func (a archives) config() []byte {
	var text []byte
	for _, path := range slices.Sorted(maps.Keys(a)) {
		text = fmt.Appendf(text, "packagefile %s=%s\n", path, a[path])
	}
	return text
}
