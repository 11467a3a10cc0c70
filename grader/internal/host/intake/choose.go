package intake

import (
	"go/ast"
	"go/build"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// standing ranks the files that could be the solution. Only equals are ambiguous.
type standing int

const (
	absent   standing = iota // it does not declare the entry point
	stub                     // the entry point only panics
	setAside                 // the go command would leave the file out
	ordinary
)

func bestHolders(folders []*folder, entry string) []holder {
	var best []holder
	for _, folder := range folders {
		for _, file := range folder.files {
			h := holder{file, folder, file.standing(entry)}
			switch {
			case h.standing == absent:
			case len(best) == 0 || h.standing > best[0].standing:
				best = []holder{h}
			case h.standing == best[0].standing:
				best = append(best, h)
			}
		}
	}
	return best
}

func (f *goFile) standing(entry string) standing {
	// A syntax error can hide a declaration from the parser.
	hidden := len(f.errs) > 0 && regexp.MustCompile(`\bfunc\s+`+regexp.QuoteMeta(entry)+`\b`).MatchString(f.Text)
	switch {
	case !hidden && !f.declarations()[declaration{name: entry}]:
		return absent
	case slices.ContainsFunc(f.syntax.Decls, func(d ast.Decl) bool { return onlyPanics(d, entry) }):
		return stub
	case f.isSetAside():
		return setAside
	}
	return ordinary
}

func onlyPanics(decl ast.Decl, name string) bool {
	fn, ok := decl.(*ast.FuncDecl)
	if !ok || fn.Recv != nil || fn.Name.Name != name || fn.Body == nil || len(fn.Body.List) != 1 {
		return false
	}
	statement, ok := fn.Body.List[0].(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := statement.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee, ok := call.Fun.(*ast.Ident)
	return ok && callee.Name == "panic"
}

// isSetAside reports whether the file's name or build line keeps it out of a build here.
func (f *goFile) isSetAside() bool {
	context := build.Default
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(f.Text)), nil }
	base := path.Base(f.Name)
	match, err := context.MatchFile("", strings.TrimSuffix(base, path.Ext(base))+".go")
	return err == nil && !match
}

func (f *goFile) packageName() string {
	if f.syntax.Name == nil || f.syntax.Name.Name == "_" {
		return ""
	}
	return f.syntax.Name.Name
}

// withCompanions returns the solution's file and the rest of its package. A file
// that is set aside, or is a demo, joins them only if they need it.
func withCompanions(solution *goFile, neighbours []*goFile, entry string) []*goFile {
	chosen := newSelection()
	chosen.add(solution)
	var spare, demos []*goFile
	for _, file := range neighbours {
		switch name := file.packageName(); {
		case file.standing(entry) != absent:
		case name != "" && name != solution.packageName(): // a demo or a tool
		case file.isSetAside():
			spare = append(spare, file)
		case file.isDemo():
			demos = append(demos, file)
		default:
			chosen.add(file)
		}
	}
	for _, demo := range demos {
		if chosen.isSetUpBy(demo) {
			chosen.add(demo)
		} else {
			spare = append(spare, demo)
		}
	}
	chosen.addNeeded(spare)
	return chosen.files
}

func (f *goFile) isDemo() bool { return f.declarations()[declaration{name: "main"}] }

// withoutDemos is for files of which none is the solution. It leaves demos out, unless there is nothing else.
func withoutDemos(files []*goFile) []*goFile {
	if rest := slices.DeleteFunc(slices.Clone(files), (*goFile).isDemo); len(rest) > 0 {
		return rest
	}
	return files
}

type selection struct {
	files     []*goFile
	declared  map[declaration]bool
	mentioned map[string]bool
}

func newSelection() *selection {
	return &selection{declared: map[declaration]bool{}, mentioned: map[string]bool{}}
}

func (s *selection) add(file *goFile) {
	s.files = append(s.files, file)
	maps.Copy(s.declared, file.declarations())
	for _, name := range freeNames(file.resolved()) {
		s.mentioned[name] = true
	}
}

func (s *selection) addNeeded(spare []*goFile) {
	for {
		i := slices.IndexFunc(spare, s.needs)
		if i < 0 {
			return
		}
		s.add(spare[i])
		spare = slices.Delete(spare, i, i+1)
	}
}

// freeNames lists the names in some code that its own file does not declare, so that another may.
func freeNames(code ast.Node) (names []string) {
	selected := map[*ast.Ident]bool{}
	for node := range ast.Preorder(code) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			selected[node.Sel] = true
		case *ast.FuncDecl:
			selected[node.Name] = true
		case *ast.Ident:
			if node.Obj == nil && !selected[node] {
				names = append(names, node.Name)
			}
		}
	}
	return names
}

// isSetUpBy reports whether an init function of the file touches what has been chosen.
func (s *selection) isSetUpBy(file *goFile) bool {
	isChosen := func(name string) bool { return s.declared[declaration{name: name}] }
	return slices.ContainsFunc(file.resolved().Decls, func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Name.Name == "init" && slices.ContainsFunc(freeNames(fn), isChosen)
	})
}

func (s *selection) needs(file *goFile) bool {
	needed := false
	for d := range file.declarations() {
		switch {
		case s.declared[d]:
			return false
		case d.receiver != "":
			needed = needed || s.declared[declaration{name: d.receiver}]
		default:
			needed = needed || s.mentioned[d.name] && d.name != "main"
		}
	}
	return needed
}

// declaration is a package-level name, or a method.
type declaration struct{ receiver, name string }

func (f *goFile) declarations() map[declaration]bool {
	if f.declared != nil {
		return f.declared
	}
	f.declared = map[declaration]bool{}
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			f.declared[declaration{receiverName(decl), decl.Name.Name}] = true
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					f.declared[declaration{name: spec.Name.Name}] = true
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						f.declared[declaration{name: name.Name}] = true
					}
				}
			}
		}
	}
	// These two may be declared any number of times.
	delete(f.declared, declaration{name: "_"})
	delete(f.declared, declaration{name: "init"})
	return f.declared
}

func receiverName(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(fn.Recv.List[0].Type) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}
