// Package gitrepo reads one commit out of somebody's repository or bundle, with the git program.
//
// Git never sees their repository. Its objects and refs are copied into a new, empty one, so its config,
// hooks, attributes and alternates cannot take effect, and no work tree is ever checked out.
package gitrepo

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"

	"example.com/inflight/grader/internal/host/scratch"
)

// Fault is an error that the repository is to blame for, and not this machine.
type Fault string

func (f Fault) Error() string { return string(f) }

const askForBundle = "ask its author for the files, or a bundle made by: git bundle create answer.bundle HEAD"

// Repo is a private copy of a repository, which must be closed.
type Repo struct {
	program string
	dir     scratch.Dir
	root    *os.Root
}

// New makes an empty Repo.
func New() (*Repo, error) {
	program, err := exec.LookPath("git")
	if err != nil {
		return nil, errors.New("reading a git repository or bundle needs git, which was not found; " +
			"install it and put it on PATH")
	}
	r := &Repo{program: program}
	if r.dir, err = scratch.New(); err != nil {
		return nil, err
	}
	if r.root, err = os.OpenRoot(r.dir.Path); err != nil {
		return nil, errors.Join(err, r.dir.Remove())
	}
	err = errors.Join(r.root.Mkdir("objects", 0o700), r.root.Mkdir("refs", 0o700),
		r.Add("config", nil), r.Add("HEAD", []byte("ref: refs/heads/main\n")))
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// Close removes the copy.
func (r *Repo) Close() error { return errors.Join(r.root.Close(), r.dir.Remove()) }

var (
	needed = regexp.MustCompile(`^(HEAD|config|packed-refs|refs/(heads|tags)/.+|reftable/[\w.-]+|` +
		`objects/[0-9a-f]{2}/[0-9a-f]+|objects/pack/[\w-]+\.(pack|idx))$`)
	// storage matches the only settings that are carried over, which say how the files are to be read.
	storage = regexp.MustCompile(`(?im)^[ \t]*(objectformat *= *sha256|refstorage *= *reftable)\b`)
)

// Needs reports whether a file, named from the top of a .git folder, should be given to Add.
func Needs(name string) bool { return needed.MatchString(name) }

// Add copies in a file of the repository.
func (r *Repo) Add(name string, data []byte) error {
	if name == "config" {
		settings := bytes.Join(storage.FindAll(data, -1), []byte("\n"))
		data = []byte("[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\n" + string(settings) + "\n")
	}
	err := r.root.MkdirAll(path.Dir(name), 0o700)
	if err == nil {
		err = r.root.WriteFile(name, data, 0o600)
	}
	return err
}

var bundleSignature = regexp.MustCompile(`^# v[23] git bundle\n`)

// IsBundle reports whether a file that starts so is a bundle.
func IsBundle(start []byte) bool { return bundleSignature.Match(start) }

// AddBundle copies in a bundle, which is a list of refs, an empty line and a pack: see gitformat-bundle(5).
func (r *Repo) AddBundle(ctx context.Context, bundle []byte) error {
	header, pack, _ := bytes.Cut(bundleSignature.ReplaceAll(bundle, nil), []byte("\n\n"))
	const packFile = "objects/pack/pack-sent.pack"
	files := map[string][]byte{packFile: pack}
	for line := range strings.SplitSeq(string(header), "\n") {
		switch id, name, _ := strings.Cut(line, " "); {
		case strings.HasPrefix(line, "-"):
			return Fault("it holds only the changes since a commit that it lacks; " + askForBundle)
		case line == "@object-format=sha256":
			files["config"] = []byte("objectformat = sha256")
		case name == "HEAD":
			files["HEAD"] = []byte(id + "\n")
		case strings.HasPrefix(name, "refs/"):
			files["packed-refs"] = append(files["packed-refs"], line+"\n"...)
		}
	}
	for name, data := range files {
		if err := r.Add(name, data); err != nil {
			return err
		}
	}
	_, err := r.run(ctx, maxListing, "index-pack", "--threads=1", packFile)
	return err
}
