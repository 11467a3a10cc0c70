// Package syntax parses a submission, which may be written for a newer Go than
// the one that built the grader. The compiler says whether its Go allows it.
package syntax

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// GenericMethod is how Go before 1.27 rejects a method with type parameters.
const GenericMethod = "method must have no type parameters"

// ParseFile is parser.ParseFile, except that it knows the syntax of Go 1.27. Its error is a scanner.ErrorList.
func ParseFile(positions *token.FileSet, name, text string, mode parser.Mode) (*ast.File, error) {
	tree, errs := parse(positions, name, text, mode)
	if !slices.ContainsFunc(errs, isGenericMethod) {
		return tree, errs.Err()
	}
	// Otherwise the parser gives up at the tenth error, and keeps only one for each line.
	tree, errs = parse(positions, name, text, mode|parser.AllErrors)
	restoreTypeParams(tree, text)
	errs = slices.DeleteFunc(errs, isGenericMethod)
	return tree, errs.Err()
}

func parse(positions *token.FileSet, name, text string, mode parser.Mode) (*ast.File, scanner.ErrorList) {
	tree, err := parser.ParseFile(positions, name, text, mode)
	errs, _ := errors.AsType[scanner.ErrorList](err) // the only error for source in memory
	return tree, errs
}

func isGenericMethod(err *scanner.Error) bool { return err.Msg == GenericMethod }

// restoreTypeParams gives methods back the type parameters that the parser
// dropped. With their receivers blanked out they are functions, which keep them.
func restoreTypeParams(tree *ast.File, text string) {
	blanked := []byte(text)
	methods := map[token.Pos]*ast.FuncDecl{}
	for _, decl := range tree.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv != nil {
			methods[fn.Pos()] = fn
			for pos := fn.Recv.Pos(); pos < min(fn.Recv.End(), tree.FileEnd); pos++ {
				blanked[pos-tree.FileStart] = ' '
			}
		}
	}
	// The same base gives both trees the same positions.
	positions := token.NewFileSet()
	positions.AddFile("", -1, int(tree.FileStart)-positions.Base()-1)
	functions, _ := parse(positions, "", string(blanked), parser.SkipObjectResolution|parser.AllErrors)
	for _, decl := range functions.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && methods[fn.Pos()] != nil {
			methods[fn.Pos()].Type.TypeParams = fn.Type.TypeParams
		}
	}
}
