package intake

import (
	"bytes"
	"context"
	"io"
	"os"
	"path"
	"slices"

	"example.com/inflight/grader/internal/host/gitrepo"
)

// reader holds all the parts of one submission to one set of limits.
type reader struct {
	loader
	ctx               context.Context
	entry             string // see Policy
	goFiles, wrappers int
	unpacked          int
}

// choice is the files of a solution, before they are held to the policy.
type choice struct {
	files    []*goFile
	standing standing // of the file that declares the entry point
	module   string   // the path in its go.mod, if any
	notes    []string
}

// place says where a tree lies within a submission.
type place struct {
	prefix string // for the names of its files
	depth  int    // how many wrappers were opened on the way to it
}

func (p place) inside(name string) place {
	return place{prefix: path.Join(p.prefix, name), depth: p.depth + 1}
}

func tooMuchUnpacked() *Refusal {
	return refuse("unpacked, it is over the limit of %d MB; send only the solution", maxUnpackedBytes>>20)
}

// metered counts what is read against the limit on unpacked bytes.
type metered struct {
	stream io.Reader
	total  *reader
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.stream.Read(p)
	if m.total.unpacked += n; m.total.unpacked > maxUnpackedBytes {
		return 0, tooMuchUnpacked()
	}
	return n, err
}

func (r *reader) unpack(stream io.Reader) ([]byte, error) { return io.ReadAll(metered{stream, r}) }

func (r *reader) unpackEntry(e entry) ([]byte, error) {
	content, err := e.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return r.unpack(content)
}

// form is what a file is. Its first bytes say so, as its name may have been lost or changed on the way.
type form int

const (
	textForm form = iota
	zipForm
	gzipForm
	tarForm
	bundleForm
)

func formOf(name string, file io.ReaderAt) form {
	const tarMagicAt = 257
	var start [tarMagicAt + 8]byte
	_, _ = file.ReadAt(start[:], 0) // a fault shows again when the file is read in earnest
	switch tarMagic := string(start[tarMagicAt:]); {
	case bytes.HasPrefix(start[:], []byte("\x1f\x8b")):
		return gzipForm
	case tarMagic == "ustar\x0000" || tarMagic == "ustar  \x00":
		return tarForm
	case gitrepo.IsBundle(start[:]):
		return bundleForm
	case bytes.HasPrefix(start[:], []byte("PK\x03\x04")) || extension(name) == ".zip":
		return zipForm
	}
	return textForm
}

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// openArchive opens a zip or a tar. If part names a file or folder in it, only that need be readable.
func (r *reader) openArchive(name string, file *io.SectionReader, part string) (a archive, err error) {
	switch formOf(name, file) {
	case zipForm:
		a, err = openZip(file)
	case gzipForm:
		a, err = r.openGzippedTar(file, part)
	case tarForm:
		a, err = r.openTar(file, part)
	default:
		err = refuse("%s is not a folder, a zip or a tar", name)
	}
	if err != nil {
		return archive{}, unreadable(name, err)
	}
	return a, nil
}

// fromFile takes the solution in a file of any form. If it holds a tree, at is that tree's place.
func (r *reader) fromFile(name string, file *io.SectionReader, at place) (choice, error) {
	switch formOf(name, file) {
	case bundleForm:
		return r.fromBundle(name, file, at)
	case textForm:
		data, err := readCapped(file)
		if err != nil {
			return choice{}, unreadable(name, err)
		}
		return r.fromText(name, data)
	}
	a, err := r.openArchive(name, file, "")
	if err != nil {
		return choice{}, err
	}
	return r.fromTree(a, at)
}

// fromEntry is fromFile for a file within a tree.
func (r *reader) fromEntry(name string, e entry, at place) (choice, error) {
	content, err := e.open()
	if err != nil {
		return choice{}, unreadable(name, err)
	}
	defer content.Close()
	file, err := r.inPlace(content)
	if err != nil {
		return choice{}, unreadable(name, err)
	}
	return r.fromFile(name, file, at)
}

// inPlace lets content be read in any order, which takes a copy in memory unless it is a file on disk.
func (r *reader) inPlace(content io.Reader) (*io.SectionReader, error) {
	file, onDisk := content.(*os.File)
	if !onDisk {
		data, err := r.unpack(content)
		return section(data), err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(file, 0, info.Size()), nil
}

// fromPart takes one file or folder of an archive as a submission of its own.
func (r *reader) fromPart(name string, file *io.SectionReader, part string) (choice, error) {
	whole, err := r.openArchive(name, file, part)
	if err != nil {
		return choice{}, err
	}
	r.unpacked = 0 // the rest of the archive is other people's
	sameName := slices.DeleteFunc(slices.Clone(whole.members), func(e entry) bool { return e.name != part })
	files, _ := whole.below(part)
	switch {
	case len(sameName) == 1 && len(files) == 0:
		return r.fromEntry(path.Base(part), sameName[0], place{})
	case len(sameName) > 0:
		return choice{}, refuse("the %s holds %s twice; make a fresh one", whole.kind, part)
	case len(files) == 0:
		return choice{}, refuse("%s holds no file in or named %s", name, part)
	}
	return r.fromTree(archive{kind: whole.kind, members: files}, place{})
}
