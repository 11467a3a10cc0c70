package intake

import (
	"archive/zip"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

func isZip(name string, file io.ReaderAt) bool {
	var magic [4]byte
	_, err := file.ReadAt(magic[:], 0)
	return extension(name) == ".zip" || err == nil && string(magic[:]) == "PK\x03\x04"
}

// meteredReader bounds the work that a zip can cause, whatever sizes it declares.
type meteredReader struct {
	io.ReaderAt
	read int
}

func (m *meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if m.read > maxZipBytes {
		return 0, refuse("the zip's index and Go files are over the limit of %d MB; send only the solution", maxZipBytes>>20)
	}
	n, err := m.ReaderAt.ReadAt(p, offset)
	m.read += n
	return n, err
}

// zipLevels reads a zip in place: nothing is ever unpacked to disk.
func zipLevels(name string, file io.ReaderAt, size int64) levels {
	return func(yield func([]entry, error) bool) {
		byDepth, err := indexZip(&meteredReader{ReaderAt: file}, size)
		if err != nil {
			yield(nil, unreadable(name, err))
			return
		}
		for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
			if !yield(byDepth[depth], nil) {
				return
			}
		}
	}
}

func indexZip(file io.ReaderAt, size int64) (map[int][]entry, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	if len(archive.File) > maxEntries {
		return nil, tooManyEntries()
	}
	byDepth := map[int][]entry{}
	seen := map[string]bool{}
	for _, member := range archive.File {
		slashed := strings.ReplaceAll(member.Name, `\`, "/") // as Windows PowerShell writes them
		name := path.Clean(slashed)
		if strings.HasSuffix(slashed, "/") || member.Mode().IsDir() {
			continue
		}
		parts := strings.Split(name, "/")
		if path.IsAbs(name) || parts[0] == ".." {
			return nil, refuse("the zip's entry %q leads outside it; zip the solution's own folder", member.Name)
		}
		depth := len(parts) - 1
		if isLitter(parts[depth]) || slices.ContainsFunc(parts[:depth], isSkippedFolder) {
			continue
		}
		if seen[name] && isGoName(name) {
			return nil, refuse("the zip holds %s twice; make a fresh one", name)
		}
		seen[name] = true
		byDepth[depth] = append(byDepth[depth], entry{name, func() (io.ReadCloser, error) { return openMember(name, member) }})
	}
	return byDepth, nil
}

func openMember(name string, member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1 // bit 0 of a member's flags
	switch {
	case member.Flags&encrypted != 0:
		return nil, refuse("%s is protected by a password; unpack the zip and grade the folder", name)
	case !member.Mode().IsRegular():
		return nil, refuse("%s is a link or a device in the zip; send the file itself", name)
	}
	return member.Open()
}
