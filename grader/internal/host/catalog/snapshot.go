package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"example.com/inflight/grader/internal/host/intake"
)

const maxFileBytes = 4 << 20

// parts match the files that make up a kata. Nothing else in its folder is read, so nothing else can be handed out.
var parts = []string{
	ManifestFile, BriefFile, LessonFile, HintsFile, CardsFile, SurvivorsFile,
	"*.go", StubDir + "/*.go", "suite/*.go", "suite/*/*.go", "suite/*/*/*.go",
	"testdata/right/*.go", "testdata/wrong/*.go", HuntFiles,
}

// snapshot copies a kata's files into memory, as plain UTF-8.
func (k Kata) snapshot(folder fs.FS) (fs.FS, error) {
	files := fstest.MapFS{}
	for _, pattern := range parts {
		names, _ := fs.Glob(folder, pattern) // the patterns are well formed
		for _, name := range names {
			if base := path.Base(name); strings.HasPrefix(base, ".") || strings.HasPrefix(base, "_") {
				continue // an editor's or an archiver's, which Go ignores too
			}
			text, err := readText(folder, name)
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			if err != nil {
				return nil, k.Faultf(name, 0, "it cannot be read: %v", err)
			}
			files[name] = &fstest.MapFile{Data: text, Mode: 0o644}
		}
	}
	return files, nil
}

func readText(folder fs.FS, name string) ([]byte, error) {
	switch info, err := fs.Stat(folder, name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is over the limit of %d MB", maxFileBytes>>20)
	}
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	return intake.Text(data)
}
