package intake

import (
	"errors"
	"path"
	"slices"
)

// wrapper is a kind of thing that may hold the solution of a tree with no Go file. They are looked into in this
// order, so that a working tree wins over commits, and files over a write-up that quotes them.
type wrapper int

const (
	noWrapper wrapper = iota
	archiveWrapper
	textWrapper
	repositoryWrapper
)

func wrapperOf(name string) wrapper {
	switch extension(name) {
	case ".zip", ".tar", ".gz", ".tgz", ".bundle", ".bdl":
		return archiveWrapper
	case ".md", ".markdown", ".txt":
		return textWrapper
	}
	if path.Base(name) == "HEAD" {
		return repositoryWrapper
	}
	return noWrapper
}

// fromWrappers takes the one solution that entries hold. It has no files if they hold none.
func (r *reader) fromWrappers(tree container, entries []entry, at place) (choice, error) {
	var best choice
	for kind := archiveWrapper; kind <= repositoryWrapper; kind++ {
		var names, hashes []string
		for _, e := range entries {
			if wrapperOf(e.name) != kind {
				continue
			}
			found, err := r.fromWrapper(tree, e, at)
			if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.holdsNoCode {
				continue
			} else if err != nil {
				return choice{}, err
			}
			// A README may well quote code that is no solution.
			if found.standing > best.standing || best.files == nil && kind != textWrapper {
				best = found
			}
			if sum := hash(found.files); found.standing > stub && !slices.Contains(hashes, sum) {
				names, hashes = append(names, found.files[0].Name), append(hashes, sum)
			}
		}
		if len(names) > 1 {
			return choice{}, r.ambiguous(names)
		}
		if len(names) == 1 {
			break
		}
	}
	return best, nil
}

func (r *reader) fromWrapper(tree container, e entry, at place) (choice, error) {
	if r.wrappers++; r.wrappers > maxWrappers {
		return choice{}, refuse("it holds no Go files, and over the limit of %d archives and texts in which to look "+
			"for them; send only the solution", maxWrappers)
	}
	if wrapperOf(e.name) == repositoryWrapper {
		return r.fromRepository(tree, e, at)
	}
	return r.fromEntry(path.Join(at.prefix, e.name), e, at.inside(e.name))
}
