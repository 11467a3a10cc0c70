package similar

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strings"
)

// name is something that the author named. Fields and methods go by their spelling alone.
type name struct {
	spelling string
	local    token.Pos // where it is declared, if that is within a declaration
	member   bool
}

// namer tells the author's names from those of Go and its libraries. It relies on the parser's
// scopes: the type checker would know more, but a submission can make it run out of time or memory.
type namer struct {
	members map[string]bool // the fields and methods
	tree    *ast.File
	imports map[string]string // paths, by the name that they have in the file
}

func membersOf(trees []*ast.File) map[string]bool {
	members := map[string]bool{}
	for _, tree := range trees {
		for node := range ast.Preorder(tree) {
			if method, ok := node.(*ast.FuncDecl); ok && method.Recv != nil {
				members[method.Name.Name] = true
			}
			if structure, ok := node.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, id := range field.Names {
						members[id.Name] = true
					}
				}
			}
		}
	}
	return members
}

func (n *namer) enter(tree *ast.File) {
	n.tree, n.imports = tree, map[string]string{}
	for _, spec := range tree.Imports {
		importPath := strings.Trim(spec.Path.Value, "`\"")
		known := path.Base(strings.TrimSuffix(importPath, "/v2"))
		if spec.Name != nil {
			known = spec.Name.Name
		}
		n.imports[known] = importPath
	}
}

// imported gives the path of the package that an expression names, or nothing.
func (n *namer) imported(expr ast.Expr) string {
	if id, ok := expr.(*ast.Ident); ok && id.Obj == nil {
		return n.imports[id.Name]
	}
	return ""
}

// plain resolves an identifier that stands alone. It is not the author's if it is predeclared.
func (n *namer) plain(id *ast.Ident) (_ name, declares, own bool) {
	found := name{spelling: id.Name}
	if id.Obj == nil {
		return found, false, types.Universe.Lookup(id.Name) == nil
	}
	if n.tree.Scope.Lookup(id.Name) != id.Obj {
		found.local = id.Obj.Pos()
	}
	return found, id.Obj.Pos() == id.Pos(), true
}

// member resolves the name of a field or a method. It is a library's if the author declares none of that spelling.
func (n *namer) member(id *ast.Ident) (_ name, declares, own bool) {
	return name{spelling: id.Name, member: true}, false, n.members[id.Name]
}
