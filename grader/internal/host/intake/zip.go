package intake

import (
	"archive/zip"
	"errors"
	"io"
)

// meteredZip bounds the work that a zip can cause, whatever sizes it declares.
type meteredZip struct {
	io.ReaderAt
	read int
}

func (m *meteredZip) ReadAt(p []byte, offset int64) (int, error) {
	if m.read > maxZipBytes {
		return 0, refuse("the zip's index and Go files are over the limit of %d MB; send only the solution",
			maxZipBytes>>20)
	}
	n, err := m.ReaderAt.ReadAt(p, offset)
	m.read += n
	return n, err
}

// openZip reads a zip in place, so that a large file beside the solution costs nothing.
func openZip(file *io.SectionReader) (archive, error) {
	index, err := zip.NewReader(&meteredZip{ReaderAt: file}, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return archive{}, err
	}
	a := archive{kind: "zip"}
	for _, member := range index.File {
		if err := a.add(member.Name, zipOpener(member)); err != nil {
			return archive{}, err
		}
	}
	return a, nil
}

func zipOpener(member *zip.File) opener {
	const encrypted = 1 // bit 0 of a member's flags
	switch {
	case member.Mode().IsDir():
		return nil
	case member.Flags&encrypted != 0:
		return func() (io.ReadCloser, error) {
			return nil, refuse("%s is protected by a password; unpack the zip and grade the folder", member.Name)
		}
	case !member.Mode().IsRegular():
		return notAFile(member.Name, "zip")
	}
	return member.Open
}
