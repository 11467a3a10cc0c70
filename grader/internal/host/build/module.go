package build

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/inflight/grader/internal/host/catalog"
)

// CacheEnv overrides where suites are unpacked.
const CacheEnv = "INFLIGHT_CACHE"

const modulePath = "example.com/inflight"

var (
	//go:embed child.mod
	childMod []byte
	//go:embed child.sum
	childSum []byte
)

// patchDirs hold the runtime's patch, which nothing imports.
var patchDirs = []string{"grader/internal/baton", "grader/internal/baton/runtime", "grader/internal/baton/hooks"}

// module is the source of one kata's child.
type module struct {
	files    map[string][]byte // by slash path within the module
	packages map[string]bool
	hash     string // covers the runtime's patch too, so nothing in dir outlives a change to that
	dir      string
}

func newModule() module {
	return module{files: map[string][]byte{"go.mod": childMod, "go.sum": childSum}, packages: map[string]bool{}}
}

func readModule(sources fs.FS, kata catalog.Kata) (module, error) {
	m := newModule()
	trees, roots := []tree{{"grader", sources}}, []string{"grader/internal/child", "grader/internal/child/sched"}
	if kata.Private() {
		if err := m.addPrivate(sources, kata); err != nil {
			return module{}, err
		}
	} else {
		m.packages[kataDir(kata)] = true // the submission takes the reference's place
		trees, roots = append(trees, tree{"solutions", kata.Shared}), append(roots, kataDir(kata)+"/suite/adapter")
	}
	for _, dir := range append(roots, patchDirs...) {
		if err := m.collect(trees, dir); err != nil {
			return module{}, err
		}
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(m.files)) {
		fmt.Fprintf(sum, "%s %d\n%s", name, len(m.files[name]), m.files[name])
	}
	m.hash = hex.EncodeToString(sum.Sum(nil))[:12]
	return m, nil
}

// place gives the module a folder in the cache. That is enough for a grading
// whose suite is compiled, and go.mod and go.sum are enough to select a toolchain and fetch the libraries.
func (m *module) place() error {
	cache := os.Getenv(CacheEnv)
	if cache == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("%w; set %s to a folder for the grader's cache", err, CacheEnv)
		}
		cache = filepath.Join(user, "inflight")
	}
	var err error
	if m.dir, err = filepath.Abs(filepath.Join(cache, m.hash)); err != nil {
		return err
	}
	return cmp.Or(m.unpackFile("go.mod"), m.unpackFile("go.sum"))
}

// unpack checks every file, so that a cache that a cleaner has thinned mends itself.
func (m module) unpack() error {
	for name := range m.files {
		if err := m.unpackFile(name); err != nil {
			return err
		}
	}
	return nil
}

func (m module) unpackFile(name string) error {
	file := filepath.Join(m.dir, filepath.FromSlash(name))
	if info, err := os.Stat(file); err == nil && info.Size() == int64(len(m.files[name])) {
		return nil
	}
	return cannotWriteCache(writeWhole(file, m.files[name]))
}

func cannotWriteCache(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write the grader's cache: %w; free some space, or set %s to another folder",
		err, CacheEnv)
}

// writeWhole never lets another grader see half a file.
func writeWhole(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(name), ".partial")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	if err = os.Rename(temp.Name(), name); err != nil {
		// Windows replaces no file that is open, as it may be if another grader wrote it first.
		if there, readErr := os.ReadFile(name); readErr == nil && bytes.Equal(there, data) {
			return nil
		}
	}
	return err
}
