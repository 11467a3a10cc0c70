package mutation

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
)

// Checker type-checks in process, at a small part of the cost of a compile. It is for one goroutine at a time.
type Checker struct {
	config types.Config
}

// NewChecker takes the types of imports from the compiled packages that lookup opens.
func NewChecker(lookup importer.Lookup) *Checker {
	return &Checker{types.Config{Importer: importer.ForCompiler(token.NewFileSet(), "gc", lookup)}}
}

func (c *Checker) check(text []byte) (*file, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	if _, err := c.config.Check("solution", files, []*ast.File{tree}, info); err != nil {
		return nil, err
	}
	return &file{text: text, lines: files.File(tree.Pos()), tree: tree, info: info}, nil
}
