package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"strings"
)

// exampleProblems finds where the stub's tests do not fit the stub, as when they are left over from kata new.
// They are only type-checked, since running them would be unconfined, and imported packages are taken on trust.
func (k *Kata) exampleProblems() (problems []string) {
	names, _ := fs.Glob(k.Files, path.Join(path.Dir(k.StubFile()), "*.go")) // the pattern is well formed
	fset := token.NewFileSet()
	var own, external []*ast.File
	for _, name := range names {
		text, err := fs.ReadFile(k.Files, name)
		if err != nil {
			return []string{err.Error()}
		}
		switch tree, err := parser.ParseFile(fset, k.Path(name), text, parser.SkipObjectResolution); {
		case err != nil && strings.HasSuffix(name, "_test.go"):
			return []string{err.Error()}
		case err != nil:
			return nil // the stub's own faults are reported when it is graded
		case strings.HasSuffix(tree.Name.Name, "_test"):
			external = append(external, tree)
		default:
			own = append(own, tree)
		}
	}
	stub := stubImporter{name: k.Name}
	config := types.Config{Importer: &stub, Error: func(err error) {
		fault, _ := errors.AsType[types.Error](err)
		inTest := strings.HasSuffix(fset.Position(fault.Pos).Filename, "_test.go")
		if inTest && len(problems) < 3 && !strings.Contains(fault.Msg, errNotRead.Error()) {
			problems = append(problems, fmt.Sprintf("%v; a candidate would get a test that does not compile", err))
		}
	}}
	stub.checked, _ = config.Check(k.Name, fset, own, nil)
	_, _ = config.Check(k.Name+"_test", fset, external, nil)
	return problems
}

var errNotRead = errors.New("it is not read")

// stubImporter knows only the stub's package.
type stubImporter struct {
	name    string
	checked *types.Package
}

func (s *stubImporter) Import(importPath string) (*types.Package, error) {
	if s.checked == nil || path.Base(importPath) != s.name {
		return nil, errNotRead
	}
	return s.checked, nil
}
