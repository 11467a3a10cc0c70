package grader

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/internal/shell"
)

// katasEnv lists folders, as PATH does, that hold private katas.
const katasEnv = "INFLIGHT_KATAS"

// Resolve finds the kata that a command's KATA argument means. One with a separator is the path of a private kata's
// folder. A bare name is a built-in kata, or else a folder within one of those that $INFLIGHT_KATAS lists.
// If the kata is there but cannot be opened, the error matches ErrBadKata.
func Resolve(arg string) (Kata, error) {
	if arg == "." || arg == ".." || strings.Contains(filepath.ToSlash(arg), "/") {
		return openFolder(arg, shell.Path(arg))
	}
	installed, unreadable := installedFolders()
	dirs := installed[arg]
	if kata, err := Lookup(arg); err == nil {
		if len(dirs) > 0 {
			kata.clash = hidden(arg, dirs).Error()
		}
		return kata, nil
	}
	if len(dirs) > 0 {
		return openInstalled(arg, dirs)
	}
	if holdsKata(arg) {
		return Kata{}, fmt.Errorf("there is no kata %q; for the one in the folder of that name, write ./%[1]s", arg)
	}
	known, _ := Available()
	return Kata{}, errors.Join(append([]error{noSuchKata(arg, known)}, unreadable...)...)
}

// Available lists the katas that a bare name can mean: the built-in ones, then those under $INFLIGHT_KATAS.
// One that is faulty, or whose name clashes, is left out and has an entry in problems.
func Available() (katas []Kata, problems []error) {
	katas = Katas()
	installed, problems := installedFolders()
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		if _, err := Lookup(name); err == nil {
			problems = append(problems, hidden(name, installed[name]))
		} else if kata, err := openInstalled(name, installed[name]); err != nil {
			problems = append(problems, err)
		} else {
			katas = append(katas, kata)
		}
	}
	return katas, problems
}

func hidden(name string, dirs []string) error {
	return fmt.Errorf("%s is a built-in kata, so the name does not mean %s; give that one's path, or rename it",
		name, strings.Join(dirs, " or "))
}

func openInstalled(name string, dirs []string) (Kata, error) {
	if len(dirs) > 1 {
		return Kata{}, fmt.Errorf("%s could mean %s; give the path of one, or rename one",
			name, strings.Join(dirs, " or "))
	}
	return openFolder(dirs[0], name)
}

// installedFolders finds the katas' folders under $INFLIGHT_KATAS, by name. It opens none of them.
func installedFolders() (byName map[string][]string, problems []error) {
	byName = map[string][]string{}
	for _, parent := range filepath.SplitList(os.Getenv(katasEnv)) {
		if parent == "" {
			continue
		}
		entries, err := os.ReadDir(parent)
		if err != nil {
			problems = append(problems, fmt.Errorf("$%s lists a folder that cannot be read: %w", katasEnv, err))
		} else if holdsKata(parent) {
			problems = append(problems, fmt.Errorf("$%s lists %s, which is a kata; list the folder that holds it",
				katasEnv, parent))
		}
		for _, entry := range entries {
			dir := filepath.Join(parent, entry.Name())
			same := func(other string) bool { return realPath(other) == realPath(dir) }
			if holdsKata(dir) && !slices.ContainsFunc(byName[entry.Name()], same) {
				byName[entry.Name()] = append(byName[entry.Name()], dir)
			}
		}
	}
	return byName, problems
}

func holdsKata(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, catalog.ManifestFile))
	return err == nil
}

func openFolder(dir, arg string) (Kata, error) {
	switch info, err := os.Stat(dir); {
	case errors.Is(err, fs.ErrNotExist):
		return Kata{}, fmt.Errorf("there is no folder %s; to write a kata there: kata new %s", dir, shell.Quote(dir))
	case err != nil:
		return Kata{}, err
	case !info.IsDir():
		return Kata{}, fmt.Errorf("%s is a file; name a kata first, or the folder of a private one", dir)
	case !holdsKata(dir):
		return Kata{}, fmt.Errorf("%s is not a kata, as it has no %s; name a kata, or the folder of a private one",
			dir, catalog.ManifestFile)
	}
	spec, err := catalog.Open(os.DirFS(dir), dir)
	if err != nil {
		return Kata{}, err
	}
	kata := describe(spec)
	kata.id, kata.arg = identify(kata.Name, realPath(dir)), arg
	return kata, nil
}

// realPath gives one spelling to all the paths of a folder, as far as the system can tell.
func realPath(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		dir = real
	}
	return dir
}
