package intake

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// folder is what matters of one folder in a submission.
type folder struct {
	files    []*goFile
	assembly string // the name of an assembly or object file, if there is one
}

// holder is a file that declares the kata's entry point, so stands for one solution.
type holder struct {
	file     *goFile
	folder   *folder
	standing standing
}

// fromTree takes the solution that lies nearest the top of a folder or a zip.
func fromTree(tree levels, policy Policy) (Source, error) {
	var (
		reader  treeReader
		stubs   []holder
		nearest []*folder // the topmost folders with any Go in them
	)
	for entries, err := range tree {
		if err != nil {
			return Source{}, err
		}
		folders, err := reader.read(entries)
		if err != nil {
			return Source{}, err
		}
		if nearest == nil {
			nearest = folders
		}
		holders := bestHolders(folders, policy.Entry)
		switch {
		case len(holders) == 0:
		case holders[0].standing == stub:
			if stubs == nil {
				stubs = holders
			}
		case stubs != nil:
			// It may be the answer, or an old attempt kept below a fresh stub.
			return Source{}, refuse("ambiguous: %s is still a stub, but %s declares %s too; grade the one that is meant by its own path",
				stubs[0].file.Name, holders[0].file.Name, policy.Entry)
		default:
			return acceptOnly(holders, policy)
		}
	}

	switch {
	case stubs != nil:
		return acceptOnly(stubs, policy)
	case len(nearest) == 1:
		// The compiler and the signature check say best what is wrong with these.
		return accept(nearest[0].files, policy)
	case len(nearest) > 1:
		return Source{}, refuse("no Go file declares %s, which the kata asks for", policy.Entry)
	}
	return Source{}, reader.noCode()
}

func acceptOnly(holders []holder, policy Policy) (Source, error) {
	if len(holders) > 1 {
		var names []string
		for _, h := range holders {
			names = append(names, h.file.Name)
		}
		return Source{}, refuse("ambiguous: there are %d solutions, since %s each declare %s; keep one, or grade them separately with --each",
			len(names), listOf(names), policy.Entry)
	}
	only := holders[0]
	if only.folder.assembly != "" {
		return Source{}, refuse("it is refused: %s is assembly or machine code; a solution is Go alone", only.folder.assembly)
	}
	return accept(withCompanions(only.file, only.folder.files, policy.Entry), policy)
}

func listOf(names []string) string {
	const most = 4
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and others"
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// treeReader loads a tree's Go files, and remembers enough of the rest to explain finding none.
type treeReader struct {
	loader
	goFiles            int
	blank, test, other string // an example of each
}

// read returns the folders among entries that hold Go code, in order of name.
func (r *treeReader) read(entries []entry) ([]*folder, error) {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	var sources []entry
	assembly := map[string]string{}
	for _, e := range entries {
		switch ext := extension(e.name); {
		case strings.HasSuffix(strings.ToLower(e.name), "_test.go"):
			r.test = e.name
		case ext == ".go":
			sources = append(sources, e)
		case ext == ".s" || ext == ".sx" || ext == ".syso":
			assembly[path.Dir(e.name)] = e.name
			r.other = e.name
		case r.other == "" || describe(e.name) != describe(""):
			r.other = e.name
		}
	}
	if r.goFiles += len(sources); r.goFiles > maxGoFiles {
		return nil, refuse("it holds over the limit of %d Go files; send only the solution", maxGoFiles)
	}

	byDir := map[string]*folder{}
	for _, e := range sources {
		file, err := r.load(e)
		if err != nil {
			return nil, unreadable(e.name, err)
		}
		if file.blank {
			r.blank = file.Name
			continue
		}
		dir := path.Dir(e.name)
		if byDir[dir] == nil {
			byDir[dir] = &folder{assembly: assembly[dir]}
		}
		isCopy := slices.ContainsFunc(byDir[dir].files, func(f *goFile) bool { return f.Text == file.Text })
		if !isCopy {
			byDir[dir].files = append(byDir[dir].files, file)
		}
	}
	var folders []*folder
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		folders = append(folders, byDir[dir])
	}
	return folders, nil
}

func (r *treeReader) load(e entry) (*goFile, error) {
	content, err := e.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := readCapped(content)
	if err != nil {
		return nil, err
	}
	return r.parse(e.name, data)
}

func (r *treeReader) noCode() *Refusal {
	switch {
	case r.blank != "":
		return refuse("%s is empty: it holds no code", r.blank)
	case r.test != "":
		return refuse("it holds no Go files but tests, such as %s, which are not graded", r.test)
	case r.other != "":
		return refuse("it holds no Go files: %s is %s", r.other, describe(r.other))
	}
	return refuse("it is empty: it holds no Go files")
}
