package build

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"

	"example.com/inflight/grader/internal/wire"
)

// authorsKit holds a copy of the kit in a private kata's folder, as the kit's module cannot be fetched.
const authorsKit = ".kit"

// AuthorsModule is the files that make a private kata's folder a module in which gopls and go vet work.
// No grading reads them.
func AuthorsModule(sources fs.FS, name string) (map[string][]byte, error) {
	kit := newModule()
	if err := kit.collect([]tree{{"grader", sources}}, kitDir); err != nil {
		return nil, err
	}
	modFile := bytes.Replace(childMod, []byte(modulePath), []byte(wire.PrivateModules+name), 1)
	modFile = fmt.Appendf(modFile, "\nrequire %s v0.0.0\n\n"+
		"// This copy of the kit is for editors and go vet. The kata command grades with its own.\n"+
		"replace %[1]s => ./%s\n", modulePath, authorsKit)
	files := map[string][]byte{"go.mod": modFile, "go.sum": childSum}
	for file, text := range kit.files {
		files[path.Join(authorsKit, file)] = text
	}
	return files, nil
}
