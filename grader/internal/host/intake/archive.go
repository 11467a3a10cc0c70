package intake

import (
	"bytes"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
)

// archive is what a zip, a tar or a commit holds. Nothing of it is ever unpacked to disk.
type archive struct {
	kind    string // for messages
	members []entry
	folders int
}

// add takes a member by the name that it has in the archive. A folder has no open.
func (a *archive) add(name string, open opener) error {
	slashed := strings.ReplaceAll(name, `\`, "/") // as Windows PowerShell writes them
	switch clean := path.Clean(slashed); {
	case open == nil || strings.HasSuffix(slashed, "/"):
		a.folders++
	case path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../"):
		return refuse("the %s's entry %q leads outside it; pack the solution's own folder", a.kind, name)
	default:
		a.members = append(a.members, entry{clean, open})
	}
	return nil
}

func notAFile(name, kind string) opener {
	return func() (io.ReadCloser, error) {
		return nil, refuse("%s is a link or a device in the %s; send the file itself", path.Clean(name), kind)
	}
}

func inMemory(data []byte) opener {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

func (a archive) below(dir string) (files []entry, _ error) {
	for _, member := range a.members {
		if name, ok := strings.CutPrefix(member.name, dir+"/"); ok || dir == "." {
			files = append(files, entry{name, member.open})
		}
	}
	return files, nil
}

func (a archive) levels() levels {
	return func(yield func([]entry, error) bool) {
		byDepth, err := a.index()
		if err != nil {
			yield(nil, err)
			return
		}
		for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
			if !yield(byDepth[depth], nil) {
				return
			}
		}
	}
}

func (a archive) index() (map[int][]entry, error) {
	if len(a.members)+a.folders > maxEntries {
		return nil, tooManyEntries()
	}
	byDepth := map[int][]entry{}
	seen := map[string]bool{}
	for _, member := range a.members {
		parts := strings.Split(member.name, "/")
		depth := len(parts) - 1
		if strings.HasSuffix("/"+member.name, "/"+gitHead) {
			depth-- // it stands for its folder
		} else if isLitter(parts[depth]) {
			continue
		}
		if slices.ContainsFunc(parts[:depth], isSkippedFolder) {
			continue
		}
		if seen[member.name] && (isGoName(member.name) || wrapperOf(member.name) != noWrapper) {
			return nil, refuse("the %s holds %s twice; make a fresh one", a.kind, member.name)
		}
		seen[member.name] = true
		byDepth[depth] = append(byDepth[depth], member)
	}
	return byDepth, nil
}
