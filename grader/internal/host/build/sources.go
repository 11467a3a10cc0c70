package build

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// tree is a folder of Go packages, and its place in the module.
type tree struct {
	at    string
	files fs.FS
}

// collect adds a package to the module, with all that it imports from the trees, and nothing else.
// So a suite's version changes only with code that the suite uses.
func (m *module) collect(trees []tree, dir string) error {
	for _, t := range trees {
		within, ok := strings.CutPrefix(dir, t.at+"/")
		if !ok || m.packages[dir] {
			continue
		}
		m.packages[dir] = true
		entries, err := fs.ReadDir(t.files, within)
		if err != nil {
			return nil // the go command names the line that imports what is not there
		}
		for _, entry := range entries {
			if !isSource(entry) {
				continue
			}
			text, err := fs.ReadFile(t.files, path.Join(within, entry.Name()))
			if err != nil {
				return err
			}
			m.files[path.Join(dir, entry.Name())] = text
			for _, imported := range importsOf(text) {
				if err := m.collect(trees, strings.TrimPrefix(imported, modulePath+"/")); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isSource(entry fs.DirEntry) bool {
	name := entry.Name()
	return !entry.IsDir() && !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "_test.go")
}

// importsOf lists as many of a file's imports as can be read. The compiler reports the rest.
func importsOf(text []byte) []string {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly)
	var paths []string
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}
