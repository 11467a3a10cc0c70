package intake

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"strings"
	"syscall"
)

// entry is a file of a folder or an archive, named from its top with slashes.
type entry struct {
	name string
	open opener
}

type opener func() (io.ReadCloser, error)

// container is a tree of files: a folder or an archive.
type container interface {
	levels() levels
	// below lists every file under dir, hidden ones too, named from there.
	below(dir string) ([]entry, error)
}

// levels yields a tree's files one depth at a time, so that whatever lies below
// a solution costs nothing.
type levels = iter.Seq2[[]entry, error]

// isLitter matches what systems and editors leave beside people's files.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "~$")
}

func isSkippedFolder(name string) bool {
	switch name {
	case "__MACOSX", "testdata", "vendor", "node_modules":
		return true
	}
	return strings.HasPrefix(name, ".")
}

func tooManyEntries() *Refusal {
	return refuse("it holds over %d files and folders; send only the solution's Go files", maxEntries)
}

// onDisk is a folder. No link leads out of it.
type onDisk struct{ root *os.Root }

func (d onDisk) levels() levels { return d.walk(".", false) }

func (d onDisk) below(dir string) (files []entry, _ error) {
	for level, err := range d.walk(dir, true) {
		if err != nil {
			return nil, err
		}
		for _, e := range level {
			files = append(files, entry{strings.TrimPrefix(e.name, dir+"/"), e.open})
		}
	}
	return files, nil
}

// walk leaves out litter and skipped folders, unless it is asked for all.
func (d onDisk) walk(top string, all bool) levels {
	return func(yield func([]entry, error) bool) {
		room := maxEntries
		for dirs := []string{top}; len(dirs) > 0; {
			var files []entry
			var below []string
			for _, dir := range dirs {
				children, err := list(d.root, dir, room+1)
				if err != nil {
					yield(nil, unreadable("the folder "+dir, err))
					return
				}
				if room -= len(children); room < 0 {
					yield(nil, tooManyEntries())
					return
				}
				for _, child := range children {
					name := path.Join(dir, child.Name())
					open := func() (io.ReadCloser, error) { return openWithin(d.root, name, child) }
					switch {
					case child.IsDir() && (all || !isSkippedFolder(child.Name())):
						below = append(below, name)
					case child.IsDir() && child.Name() == path.Dir(gitHead):
						files = append(files, entry{name: path.Join(dir, gitHead)})
					case !child.IsDir() && (all || !isLitter(child.Name())):
						files = append(files, entry{name, open})
					}
				}
			}
			if !yield(files, nil) {
				return
			}
			dirs = below
		}
	}
}

func list(root *os.Root, dir string, most int) ([]fs.DirEntry, error) {
	folder, err := root.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	children, err := folder.ReadDir(most)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return children, err
}

func openWithin(root *os.Root, name string, child fs.DirEntry) (*os.File, error) {
	info, err := root.Stat(name)
	if err != nil && child.Type() == fs.ModeSymlink {
		return nil, refuse("%s is a link that leads outside the submission, or nowhere; send the file itself", name)
	}
	if err != nil {
		return nil, err
	}
	return openRegular(name, info, func(flag int) (*os.File, error) { return root.OpenFile(name, flag, 0) })
}

// openRegular never opens a pipe or a device, and would not wait for one swapped in since info.
func openRegular(name string, info fs.FileInfo, open func(flag int) (*os.File, error)) (*os.File, error) {
	if !info.Mode().IsRegular() {
		return nil, refuse("%s is not a regular file; save the code to a file and grade that", name)
	}
	return open(os.O_RDONLY | syscall.O_NONBLOCK)
}
