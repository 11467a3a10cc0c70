package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/inflight/grader/internal/host/gitrepo"
)

// gitHead is the one entry by which a tree's levels show a .git folder.
const gitHead = ".git/HEAD"

func (r *reader) fromBundle(name string, file io.Reader, at place) (choice, error) {
	bundle, err := r.unpack(file)
	if err != nil {
		return choice{}, unreadable(name, err)
	}
	return r.fromCommit(name, at, func(repo *gitrepo.Repo) error { return repo.AddBundle(r.ctx, bundle) })
}

// fromRepository reads the .git folder, or the bare repository, that holds head.
func (r *reader) fromRepository(tree container, head entry, at place) (choice, error) {
	dir := path.Dir(head.name)
	files, err := tree.below(dir)
	if err != nil {
		return choice{}, err
	}
	if !slices.ContainsFunc(files, func(e entry) bool { return strings.HasPrefix(e.name, "objects/") }) {
		return choice{}, noCode("it has no commits")
	}
	workTree := at.inside(strings.TrimSuffix(dir, ".git"))
	return r.fromCommit("the git repository", workTree, func(repo *gitrepo.Repo) error {
		for _, file := range files {
			if !gitrepo.Needs(file.name) {
				continue
			}
			data, err := r.unpackEntry(file)
			if err != nil {
				return unreadable(path.Join(at.prefix, dir, file.name), err)
			}
			if err := repo.Add(file.name, data); err != nil {
				return err
			}
		}
		return nil
	})
}

// fromCommit takes the solution from the last commit of the repository that fill copies in.
func (r *reader) fromCommit(name string, at place, fill func(*gitrepo.Repo) error) (choice, error) {
	repo, err := gitrepo.New()
	if err != nil {
		return choice{}, err
	}
	defer repo.Close()
	if err := fill(repo); err != nil {
		return choice{}, blameGit(name, err)
	}
	tip, err := repo.Tip(r.ctx)
	if err != nil {
		return choice{}, blameGit(name, err)
	}
	if tip.Commit == "" {
		return choice{}, noCode("%s has no commits", name)
	}
	commit, err := r.openCommit(repo, tip.Commit)
	if err != nil {
		return choice{}, blameGit(name, err)
	}
	chosen, err := r.fromTree(commit, at)
	if len(tip.Others) > 0 {
		chosen.notes = append(chosen.notes, fmt.Sprintf("Commit %.10s was graded, and not the work on %s.",
			tip.Commit, listOf(tip.Others)))
	}
	return chosen, err
}

func (r *reader) openCommit(repo *gitrepo.Repo, id string) (archive, error) {
	items, err := repo.List(r.ctx, id)
	if err != nil {
		return archive{}, err
	}
	a := archive{kind: "commit"}
	for _, item := range items {
		var open opener
		switch {
		case item.IsLink:
			open = notAFile(item.Name, a.kind)
		case !item.IsDir:
			open = func() (io.ReadCloser, error) {
				data, err := repo.Read(r.ctx, item, maxUnpackedBytes)
				if _, damaged := errors.AsType[gitrepo.Fault](err); err != nil && !damaged {
					err = machineError{err}
				}
				return io.NopCloser(bytes.NewReader(data)), err
			}
		}
		if err := a.add(item.Name, open); err != nil {
			return archive{}, err
		}
	}
	return a, nil
}

// blameGit makes a refusal only of what the repository is at fault for.
func blameGit(name string, err error) error {
	if _, ok := errors.AsType[gitrepo.Fault](err); ok {
		return unreadable(name, err)
	}
	return err
}
