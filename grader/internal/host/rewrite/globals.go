package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
)

// statefulGlobals lists package-level variables, other than sentinel errors.
// They decide no verdict; they tell the grader which rule a failure belongs to.
func statefulGlobals(tree *ast.File) []*ast.Ident {
	var names []*ast.Ident
	for _, decl := range tree.Decls {
		vars, ok := decl.(*ast.GenDecl)
		if !ok || vars.Tok != token.VAR {
			continue
		}
		for _, spec := range vars.Specs {
			spec := spec.(*ast.ValueSpec)
			for i, name := range spec.Names {
				if name.Name != "_" && (i >= len(spec.Values) || !makesError(spec.Values[i])) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

func makesError(value ast.Expr) bool {
	call, ok := value.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee := types.ExprString(call.Fun)
	return callee == "errors.New" || callee == "fmt.Errorf"
}
