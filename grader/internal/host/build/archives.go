package build

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// archives maps import paths to their compiled files in Go's build cache.
type archives map[string]string

// remembered returns what build last gave for some packages, and calls it only if that is lost.
// So a warm grading neither asks the go command for them nor reads the runtime.
func (s *Suite) remembered(packages []string, build func() (archives, error)) (archives, error) {
	memo := s.tools.memoFile("archives", s.tools.noRace, s.compilerFlags(), packages)
	if found := readMemo(memo); found.keep() {
		return found, nil
	}
	found, err := build()
	if err == nil {
		_ = found.writeMemo(memo) // a cache that is read-only costs only the same work again
	}
	return found, err
}

// readMemo returns none if the memo is lost or damaged.
func readMemo(name string) (found archives) {
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &found) != nil {
		return nil
	}
	return found
}

func (a archives) writeMemo(name string) error {
	data, err := json.Marshal(a)
	if err != nil {
		return err
	}
	return writeWhole(name, data)
}

// sharedDir holds what all suites have in common.
func (tc toolchain) sharedDir() string { return filepath.Join(filepath.Dir(tc.dir), "shared") }

// memoFile names the file for a fact about this toolchain, this module and key.
func (tc toolchain) memoFile(kind string, key ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, tc.settings, key))
	return filepath.Join(tc.dir, fmt.Sprintf("%s-%x", kind, sum[:8]))
}

func (a archives) exist() bool {
	for _, file := range a {
		if _, err := os.Stat(file); err != nil {
			return false
		}
	}
	return true
}

// keep marks the archives as used, as Go would, since it drops those that seem
// unused for five days. It is false if any is already gone.
func (a archives) keep() bool {
	now := time.Now()
	for _, file := range a {
		info, err := os.Stat(file)
		if err != nil {
			return false
		}
		if now.Sub(info.ModTime()) > time.Hour {
			_ = os.Chtimes(file, now, now) // a cache that cannot be written is not trimmed either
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
