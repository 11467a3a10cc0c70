package similar

import (
	"go/ast"
	"go/token"
	"reflect"
)

// shape hashes a part of the current statement, and sets aside the statements in its bodies.
func (o *outliner) shape(node ast.Node) hash {
	if paren, ok := node.(*ast.ParenExpr); ok {
		return o.shape(paren.X)
	}
	if o.nodes++; o.nodes > maxNodes {
		return 0
	}
	o.current.size++
	h := hashOf(reflect.TypeOf(node).String())
	switch node := node.(type) {
	case *ast.Ident:
		return o.mention(o.plain(node))
	case *ast.SelectorExpr:
		return o.selector(h, node)
	case *ast.FuncDecl:
		return o.function(h, node)
	case *ast.Field: // of a struct, with one name or none
		for _, id := range node.Names {
			o.mention(name{spelling: id.Name, member: true}, true, true)
		}
		return h.then(o.shape(node.Type))
	case *ast.KeyValueExpr:
		if key, ok := node.Key.(*ast.Ident); ok && (key.IsExported() || o.members[key.Name]) {
			return h.then(o.mention(o.member(key))).then(o.shape(node.Value))
		}
	case *ast.BasicLit:
		if node.Kind == token.STRING {
			return h // a message is soon reworded
		}
		return h.then(hashOf(node.Value))
	case *ast.BlockStmt:
		return o.body(h, node.Lbrace, nodes(node.List))
	case *ast.StructType:
		return o.body(h, node.Fields.Opening, nodes(node.Fields.List))
	case *ast.CaseClause:
		for _, value := range node.List {
			h += o.shape(value)
		}
		return o.body(h, node.Colon, nodes(node.Body))
	case *ast.CommClause:
		if node.Comm != nil {
			h = h.then(o.shape(node.Comm))
		}
		return o.body(h, node.Colon, nodes(node.Body))
	case *ast.IfStmt:
		h = h.then(o.shape(node.Cond)).then(o.shape(node.Body))
		if node.Else != nil {
			o.inner = append(o.inner, node.Else)
		}
		return h
	case *ast.FieldList:
		return o.fields(h, node)
	case *ast.CompositeLit:
		return o.literal(h, node)
	case *ast.BinaryExpr:
		return binary(node.Op, o.shape(node.X), o.shape(node.Y))
	case *ast.IncDecStmt:
		return o.increment(node)
	case *ast.UnaryExpr:
		h = h.then(hash(node.Op))
	case *ast.AssignStmt:
		h = h.then(hash(node.Tok))
	case *ast.BranchStmt:
		h = h.then(hash(node.Tok))
	}
	ast.Inspect(node, func(child ast.Node) bool {
		if child != nil && child != node {
			h = h.then(o.shape(child))
		}
		return child == node
	})
	return h
}

func (o *outliner) body(h hash, start token.Pos, statements []ast.Node) hash {
	if len(statements) > 0 {
		o.headEnd, o.inner = min(o.headEnd, start), append(o.inner, statements...)
	}
	return h
}

// mention hashes all the author's names alike, and any other by its spelling.
func (o *outliner) mention(n name, declares, own bool) hash {
	if !own {
		return hashOf(n.spelling)
	}
	if n.spelling != "_" {
		o.current.names = append(o.current.names, n)
		if declares {
			o.current.declares = append(o.current.declares, n)
		}
	}
	return hashOf("_")
}

func (o *outliner) selector(h hash, node *ast.SelectorExpr) hash {
	o.current.size++
	if importPath := o.imported(node.X); importPath != "" {
		return hashOf(importPath + "." + node.Sel.Name)
	}
	return h.then(o.shape(node.X)).then(o.mention(o.member(node.Sel)))
}

func (o *outliner) function(h hash, node *ast.FuncDecl) hash {
	if node.Recv == nil {
		o.mention(o.plain(node.Name))
	} else {
		o.mention(name{spelling: node.Name.Name, member: true}, true, true)
		h = h.then(o.shape(node.Recv))
	}
	if h = h.then(o.shape(node.Type)); node.Body != nil {
		o.shape(node.Body)
	}
	return h
}

// fields hashes parameters or results by their types, however they are grouped and whether or not they have names.
func (o *outliner) fields(h hash, list *ast.FieldList) hash {
	for _, field := range list.List {
		for _, id := range field.Names {
			o.mention(o.plain(id))
		}
		for range max(len(field.Names), 1) {
			h = h.then(o.shape(field.Type))
		}
	}
	return h
}

// literal ignores the order of the elements.
func (o *outliner) literal(h hash, literal *ast.CompositeLit) hash {
	if literal.Type != nil {
		h = h.then(o.shape(literal.Type))
	}
	for _, element := range literal.Elts {
		h += o.shape(element)
	}
	return h
}

// increment hashes n++ as n += 1.
func (o *outliner) increment(node *ast.IncDecStmt) hash {
	long := &ast.AssignStmt{
		Lhs: []ast.Expr{node.X}, Tok: token.ADD_ASSIGN, Rhs: []ast.Expr{&ast.BasicLit{Kind: token.INT, Value: "1"}},
	}
	if node.Tok == token.DEC {
		long.Tok = token.SUB_ASSIGN
	}
	o.current.size--
	return o.shape(long)
}

// binary hashes a > b as b < a, and a == b as b == a.
func binary(op token.Token, x, y hash) hash {
	switch op {
	case token.GTR:
		op, x, y = token.LSS, y, x
	case token.GEQ:
		op, x, y = token.LEQ, y, x
	case token.EQL, token.NEQ, token.ADD, token.MUL, token.LAND, token.LOR:
		x, y = min(x, y), max(x, y)
	}
	return hash(op).then(x).then(y)
}
