// Package scratch makes temporary folders that do not pile up. A process that is killed cannot remove
// its own, so the next one to need a folder removes them.
package scratch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	// The system frees the lock when its holder dies. The mark is made only once the lock is held.
	lockFile, markFile = ".lock", ".locked"
	// unmarkedAge is how long a folder with no mark is given, as its maker may be about to lock it.
	unmarkedAge = 24 * time.Hour
)

var ours = regexp.MustCompile(`^inflight-(go-)?\d+$`)

// Dir is a temporary folder, which must be removed.
type Dir struct {
	Path string // absolute, as TMPDIR may be relative and programs run in other folders
	lock *flock.Flock
}

var sweepOnce sync.Once

// New makes an empty folder, but for two hidden files.
func New() (Dir, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return Dir{}, err
	}
	sweepOnce.Do(func() { sweep(temp) })
	dir, err := makeIn(temp)
	if err != nil {
		return Dir{}, fmt.Errorf("cannot make a temporary folder: %w; free some space, or set TMPDIR", err)
	}
	return dir, nil
}

func makeIn(temp string) (Dir, error) {
	path, err := os.MkdirTemp(temp, "inflight-")
	if err != nil {
		return Dir{}, err
	}
	dir := Dir{Path: path, lock: flock.New(filepath.Join(path, lockFile))}
	// On a file system with no locks the folder stays unmarked, and is swept by its age.
	if locked, _ := dir.lock.TryLock(); locked {
		if err := os.WriteFile(filepath.Join(path, markFile), nil, 0o600); err != nil {
			return Dir{}, errors.Join(err, dir.Remove())
		}
	}
	return dir, nil
}

// Remove deletes the folder. What it fails to delete is left to a later sweep.
func (d Dir) Remove() error {
	// Windows deletes no file that is open.
	return errors.Join(d.lock.Close(), os.RemoveAll(d.Path))
}

// sweep does what it can: a folder that it cannot look into is another user's.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		path := filepath.Join(temp, entry.Name())
		if entry.IsDir() && ours.MatchString(entry.Name()) && isAbandoned(path) {
			_ = os.RemoveAll(path)
		}
	}
}

func isAbandoned(path string) bool {
	if !isFile(filepath.Join(path, markFile)) || !isFile(filepath.Join(path, lockFile)) {
		info, err := os.Lstat(path)
		return err == nil && time.Since(info.ModTime()) > unmarkedAge
	}
	lock := flock.New(filepath.Join(path, lockFile), flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	free, _ := lock.TryLock()
	return free
}

func isFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode().IsRegular()
}
