package gitrepo

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/inflight/grader/internal/host/proc"
)

// Limits on each run of git, as a few bytes of a pack can stand for gigabytes.
const (
	maxCPU     = 5 * time.Second
	maxMemory  = 256 << 20
	maxWall    = 10 * time.Minute
	maxListing = 8 << 20
)

// Tip is the commit that stands for a repository.
type Tip struct {
	Commit string
	// Others are the branches that end elsewhere.
	Others []string
}

// Tip chooses HEAD, or failing that main, master or the only branch. Its Commit is empty if there are no commits.
func (r *Repo) Tip(ctx context.Context) (Tip, error) {
	// Unlike show-ref, these two succeed when there is nothing to show.
	head, err := r.run(ctx, maxListing, "rev-parse", "--revs-only", "HEAD")
	if err != nil {
		return Tip{}, err
	}
	out, err := r.run(ctx, maxListing, "for-each-ref", "--format=%(objectname) %(refname)")
	if err != nil {
		return Tip{}, err
	}
	branches, all := map[string]string{}, map[string]string{}
	for line := range strings.Lines(string(out)) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		all[name] = id
		if branch, ok := strings.CutPrefix(name, "refs/heads/"); ok {
			branches[branch] = id
		}
	}
	if len(branches) == 0 {
		branches = all // a bundle may be of a tag
	}
	tip := Tip{Commit: cmp.Or(strings.TrimSpace(string(head)), branches["main"], branches["master"])}
	if ends := slices.Compact(slices.Sorted(maps.Values(branches))); tip.Commit == "" && len(ends) == 1 {
		tip.Commit = ends[0]
	}
	maps.DeleteFunc(branches, func(_, id string) bool { return id == tip.Commit })
	tip.Others = slices.Sorted(maps.Keys(branches))
	if tip.Commit == "" && len(tip.Others) > 0 {
		return Tip{}, Fault(fmt.Sprintf("it has %d branches, and no HEAD to say which is meant; %s",
			len(tip.Others), askForBundle))
	}
	return tip, nil
}

// Item is a file or a folder of a commit.
type Item struct {
	Name, ID      string
	IsDir, IsLink bool
}

// List returns all that a commit holds. A submodule is an empty folder.
func (r *Repo) List(ctx context.Context, commit string) ([]Item, error) {
	// With -t, endless folders that hold no file still fill the listing.
	out, err := r.run(ctx, maxListing, "ls-tree", "-r", "-t", "-z", commit)
	if err != nil {
		return nil, err
	}
	if len(out) > maxListing {
		return nil, Fault(fmt.Sprintf("its list of files is over the limit of %d MB; send only the solution",
			maxListing>>20))
	}
	var items []Item
	for line := range strings.SplitSeq(string(out), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			mode, kind, id := fields[0], fields[1], fields[2]
			items = append(items, Item{Name: name, ID: id, IsDir: kind != "blob", IsLink: mode == "120000"})
		}
	}
	return items, nil
}

// Read returns a file as it was committed. Of one that is longer than most bytes, it returns one byte more.
func (r *Repo) Read(ctx context.Context, file Item, most int64) ([]byte, error) {
	return r.run(ctx, most, "cat-file", "blob", file.ID)
}

// run returns git's output, and stops it once that is longer than most bytes.
func (r *Repo) run(ctx context.Context, most int64, args ...string) ([]byte, error) {
	log, err := os.Create(filepath.Join(r.dir.Path, "errors"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	var out []byte
	var reading sync.WaitGroup
	reading.Go(func() {
		defer output.Close()
		out, _ = io.ReadAll(io.LimitReader(output, most+1)) // a pipe fails only by ending
	})
	exit, err := proc.Run(ctx, proc.Spec{
		Path: r.program, Args: args, Dir: r.dir.Path, Output: input, Errors: log,
		Env: []string{
			"GIT_DIR=.", "HOME=" + r.dir.Path, "GIT_CONFIG_NOSYSTEM=1", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C",
			"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"),
		},
		CPU: maxCPU, Memory: maxMemory, Wall: maxWall,
	})
	input.Close()
	reading.Wait()
	switch {
	case err != nil:
		return nil, err
	case exit.Code == 0 || int64(len(out)) > most:
		return out, nil
	case exit.Exceeded == proc.CPULimit || exit.Exceeded == proc.MemoryLimit:
		return nil, Fault(fmt.Sprintf("git needs over the limit of %v of CPU or %d MB to read it; "+
			"send only the solution", maxCPU, maxMemory>>20))
	}
	said := make([]byte, 200)
	n, _ := log.ReadAt(said, 0) // a short message ends in io.EOF
	reason, _, _ := strings.Cut(string(said[:n]), "\n")
	if exit.Exceeded == proc.WallLimit || isMachinesFault(reason) {
		return nil, fmt.Errorf("git does not work here (exit status %d): %s", exit.Code, reason)
	}
	return nil, Fault(fmt.Sprintf("it is damaged or incomplete (%s); %s", reason, askForBundle))
}

// isMachinesFault spots a full disk, a git that is too old, and any words that are not git's own.
func isMachinesFault(reason string) bool {
	isGits := strings.HasPrefix(reason, "fatal: ") || strings.HasPrefix(reason, "error: ") ||
		strings.HasPrefix(reason, "warning: ")
	return !isGits || strings.Contains(reason, "No space left") || strings.Contains(reason, "repository extension")
}
