package similar

import (
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/inflight/grader/report"
)

// Past these limits, which are far beyond any kata, the rest of a submission is not compared.
const (
	maxBytes      = 128 << 10
	maxStatements = 3000
	maxNodes      = 200_000 // a type that several names share is read once for each
)

// statement is a simple statement, a field, or the head of a declaration or of a statement with a body.
type statement struct {
	span
	shape  hash // with no name that the author chose, and no layout
	size   int  // how many names, literals and operations it has
	parent int  // the statement whose body holds it, or -1
	// names are the author's own that it mentions, and declares those of them that it brings in.
	names, declares []name
}

// span is some lines of a submission's file-th file.
type span struct{ file, from, to int }

// outliner takes Go source apart into statements.
type outliner struct {
	positions *token.FileSet
	namer
	file  int
	all   []statement
	nodes int

	// The statement being read, and those in its bodies.
	current *statement
	inner   []ast.Node
	headEnd token.Pos
}

// outline lists the statements of the files, in order. It takes what it can from code that does not compile.
func outline(files []report.File) []statement {
	o := outliner{positions: token.NewFileSet()}
	var trees []*ast.File
	room := maxBytes
	for _, file := range files {
		text := file.Text[:min(len(file.Text), room)]
		room -= len(text)
		tree, _ := parser.ParseFile(o.positions, "", text, parser.AllErrors)
		trees = append(trees, tree)
	}
	o.members = membersOf(trees)
	for i, tree := range trees {
		o.file = i
		o.enter(tree)
		for _, decl := range tree.Decls {
			o.add(decl, -1)
		}
	}
	return o.all
}

// add appends the statements of a node. Ways of writing that differ only in grouping give the same ones.
func (o *outliner) add(node ast.Node, parent int) {
	if len(o.all) >= maxStatements || o.nodes > maxNodes {
		return
	}
	if parts, isGroup := ungroup(node); isGroup {
		for _, part := range parts {
			o.add(part, parent)
		}
		return
	}
	s := statement{parent: parent}
	o.current, o.inner, o.headEnd = &s, nil, node.End()
	s.shape = o.shape(node)
	from := o.positions.PositionFor(node.Pos(), false).Line
	s.span = span{o.file, from, max(from, o.positions.PositionFor(o.headEnd, false).Line)}
	o.all = append(o.all, s)
	self := len(o.all) - 1
	for _, inner := range o.inner {
		o.add(inner, self)
	}
}

// ungroup splits a node that stands for any number of statements.
func ungroup(node ast.Node) (parts []ast.Node, isGroup bool) {
	switch node := node.(type) {
	case *ast.ImportSpec, *ast.EmptyStmt, *ast.BadStmt, *ast.BadDecl:
		return nil, true
	case *ast.BlockStmt:
		return nodes(node.List), true
	case *ast.DeclStmt:
		return []ast.Node{node.Decl}, true
	case *ast.GenDecl:
		return nodes(node.Specs), true
	case *ast.LabeledStmt:
		return []ast.Node{node.Stmt}, true
	case *ast.IfStmt:
		if node.Init != nil {
			bare := *node
			bare.Init = nil
			return []ast.Node{node.Init, &bare}, true
		}
	case *ast.Field:
		for _, name := range node.Names {
			parts = append(parts, &ast.Field{Names: []*ast.Ident{name}, Type: node.Type})
		}
	case *ast.ValueSpec:
		if node.Type == nil && len(node.Names) > 0 && len(node.Values) > 0 {
			short := &ast.AssignStmt{Tok: token.DEFINE, Rhs: node.Values}
			for _, name := range node.Names {
				short.Lhs = append(short.Lhs, name)
			}
			return []ast.Node{short}, true
		}
		for _, name := range node.Names {
			parts = append(parts, &ast.ValueSpec{Names: []*ast.Ident{name}, Type: node.Type, Values: node.Values})
		}
	}
	return parts, len(parts) > 1
}

func nodes[N ast.Node](list []N) []ast.Node {
	all := make([]ast.Node, len(list))
	for i, node := range list {
		all[i] = node
	}
	return all
}
