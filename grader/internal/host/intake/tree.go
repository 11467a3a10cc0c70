package intake

import (
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// folder is what matters of one folder in a submission.
type folder struct {
	files    []*goFile
	assembly string // the name of an assembly or object file, if there is one
	module   string // the path in the topmost go.mod, if there is one
}

// holder is a file that declares the kata's entry point, so stands for one solution.
type holder struct {
	file     *goFile
	folder   *folder
	standing standing
}

// fromTree takes the solution that lies nearest the top of a folder or an archive.
func (r *reader) fromTree(tree container, at place) (choice, error) {
	if at.depth > maxNesting {
		return choice{}, refuse("%s is nested over the limit of %d archives deep; send the solution's own files",
			at.prefix, maxNesting)
	}
	var (
		seen    = treeReader{reader: r, prefix: at.prefix}
		stubs   []holder
		nearest []*folder // the topmost folders with any Go in them
	)
	for entries, err := range tree.levels() {
		if err != nil {
			return choice{}, err
		}
		folders, err := seen.read(entries)
		if err != nil {
			return choice{}, err
		}
		if nearest == nil {
			nearest = folders
		}
		holders := bestHolders(folders, r.entry)
		switch {
		case len(holders) == 0:
		case holders[0].standing == stub:
			if stubs == nil {
				stubs = holders
			}
		case stubs != nil:
			// It may be the answer, or an old attempt kept below a fresh stub.
			return choice{}, refuse("ambiguous: %s is still a stub, but %s declares %s too; "+
				"grade the one that is meant by its own path", stubs[0].file.Name, holders[0].file.Name, r.entry)
		default:
			return r.chooseOnly(holders)
		}
	}

	switch {
	case stubs != nil:
		return r.chooseOnly(stubs)
	case len(nearest) == 1:
		// The compiler and the signature check say best what is wrong with these.
		return choice{files: withoutDemos(nearest[0].files), module: nearest[0].module}, nil
	case len(nearest) > 1:
		return choice{}, refuse("no Go file declares %s, which the kata asks for", r.entry)
	case seen.blank == "":
		if found, err := r.fromWrappers(tree, seen.wrappers, at); err != nil || found.files != nil {
			return found, err
		}
	}
	return choice{}, seen.noCode()
}

func (r *reader) chooseOnly(holders []holder) (choice, error) {
	if len(holders) > 1 {
		var names []string
		for _, h := range holders {
			names = append(names, h.file.Name)
		}
		return choice{}, r.ambiguous(names)
	}
	only := holders[0]
	if only.folder.assembly != "" {
		return choice{}, refuse("it is refused: %s is assembly or machine code; a solution is Go alone",
			only.folder.assembly)
	}
	files := withCompanions(only.file, only.folder.files, r.entry)
	return choice{files: files, standing: only.standing, module: only.folder.module}, nil
}

func (r *reader) ambiguous(names []string) *Refusal {
	return refuse("ambiguous: there are %d solutions, since %s each declare %s; "+
		"keep one, or grade them separately with --each", len(names), listOf(names), r.entry)
}

func listOf(names []string) string {
	const most = 4
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and others"
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// treeReader loads a tree's Go files, and remembers enough of the rest to explain finding none.
type treeReader struct {
	*reader
	prefix, module     string
	wrappers           []entry
	blank, test, other string // an example of each
}

// read returns the folders among entries that hold Go code, in order of name.
func (r *treeReader) read(entries []entry) ([]*folder, error) {
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	var sources []entry
	assembly := map[string]string{}
	for _, e := range entries {
		if wrapperOf(e.name) != noWrapper {
			r.wrappers = append(r.wrappers, e)
		}
		e.name = path.Join(r.prefix, e.name)
		switch ext := extension(e.name); {
		case strings.HasSuffix(strings.ToLower(e.name), "_test.go"):
			r.test = e.name
		case ext == ".go":
			sources = append(sources, e)
		case ext == ".s" || ext == ".sx" || ext == ".syso":
			assembly[path.Dir(e.name)] = e.name
			r.other = e.name
		case wrapperOf(e.name) == repositoryWrapper:
		case r.other == "" || describe(e.name) != describe("") || wrapperOf(e.name) == archiveWrapper:
			r.other = e.name
		}
		if path.Base(e.name) == "go.mod" && r.module == "" {
			r.module = modulePath(e)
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
			byDir[dir] = &folder{assembly: assembly[dir], module: r.module}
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

var moduleLine = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)

// modulePath only helps to word a refusal, so a go.mod that cannot be read is no fault.
func modulePath(goMod entry) string {
	var start []byte
	if content, err := goMod.open(); err == nil {
		defer content.Close()
		start, _ = io.ReadAll(io.LimitReader(content, 4<<10))
	}
	if match := moduleLine.FindSubmatch(start); match != nil {
		return string(match[1])
	}
	return "none" // so that no other is opened
}

func (r *treeReader) noCode() *Refusal {
	switch {
	case r.blank != "":
		return noCode("%s is empty: it holds no code", r.blank)
	case r.test != "":
		return noCode("it holds no Go files but tests, such as %s, which are not graded", r.test)
	case wrapperOf(r.other) == archiveWrapper:
		return noCode("it holds no Go files, and nor does %s", r.other)
	case r.other != "":
		return noCode("it holds no Go files: %s is %s", r.other, describe(r.other))
	}
	return noCode("it is empty: it holds no Go files")
}
