package intake

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"
)

// openTar reads a tar, which has no index, from end to end. It keeps the contents only of part and what is below it.
func (r *reader) openTar(stream io.Reader, part string) (archive, error) {
	stream = metered{stream, r}
	members := tar.NewReader(stream)
	a := archive{kind: "tar"}
	for room := int64(maxUnpackedBytes); ; {
		header, err := members.Next()
		if err == io.EOF {
			_, err = io.Copy(io.Discard, stream) // gzip's checksum comes last
			return a, err
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return archive{}, err
		}
		// The holes in a sparse file are not in the stream.
		if room -= max(header.Size, 0); room < 0 {
			return archive{}, tooMuchUnpacked()
		}
		open := notAFile(header.Name, a.kind)
		switch name := path.Clean(header.Name); {
		case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
			open = nil
		case header.Typeflag == tar.TypeReg && (part == "" || strings.HasPrefix(name+"/", part+"/")):
			data := make([]byte, header.Size)
			if _, err := io.ReadFull(members, data); err != nil {
				return archive{}, err
			}
			open = inMemory(data)
		}
		if err := a.add(header.Name, open); err != nil {
			return archive{}, err
		}
	}
}

func (r *reader) openGzippedTar(file *io.SectionReader, part string) (archive, error) {
	if file.Size() > maxUnpackedBytes {
		return archive{}, tooMuchUnpacked()
	}
	stream, err := gzip.NewReader(file)
	if err != nil {
		return archive{}, err
	}
	return r.openTar(stream, part)
}
