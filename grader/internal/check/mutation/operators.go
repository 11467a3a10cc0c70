package mutation

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// visit notes the changes that apply at one node.
func (f *file) visit(node ast.Node) bool {
	list := statements(node)
	for i, statement := range list {
		f.dropStatement(statement)
		if i > 0 {
			f.swap(list[i-1], statement)
		}
		if l, ok := f.lockTakenBy(statement); ok {
			f.dropLock(l, statement, list[i+1:])
			f.splitLock(l, list[i+1:])
		}
	}
	switch node := node.(type) {
	case *ast.SelectStmt:
		f.dropCases(node)
	case *ast.BinaryExpr:
		f.moveComparison(node)
	case *ast.ForStmt:
		f.forToIf(node)
	case *ast.BasicLit:
		f.moveConstant(node)
	case *ast.CallExpr:
		if f.makesChannel(node) {
			f.changeBuffer(node)
			return false
		}
	}
	return true
}

// statements is the sequence that a node holds, if it holds one.
func statements(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.CaseClause:
		return node.Body
	case *ast.CommClause:
		return node.Body
	case *ast.BlockStmt:
		if !slices.ContainsFunc(node.List, isClause) {
			return node.List
		}
	}
	return nil
}

func isClause(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

// removals are the two ways to be rid of statements. The second leaves them
// as dead code, for when they hold the last use of a variable or an import.
func (f *file) removals(statements ...ast.Stmt) [][]edit {
	var deleted, dead []edit
	for _, statement := range statements {
		deleted = append(deleted, replace(statement, "")...)
		dead = append(dead, replace(statement, "if false { "+f.source(statement)+" }")...)
	}
	return [][]edit{deleted, dead}
}

func (f *file) dropStatement(statement ast.Stmt) {
	f.add(DropStatement, f.head(statement), f.removals(statement)...)
}

func (f *file) swap(first, second ast.Stmt) {
	switch second.(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return // the same as dropping the first
	}
	if onlyDeclares(first) || onlyDeclares(second) {
		return
	}
	f.add(Swap, f.head(first), append(replace(first, f.source(second)), replace(second, f.source(first))...))
}

// onlyDeclares recognises "var x T" and "f := func...", which do the same wherever they stand.
func onlyDeclares(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.DeclStmt:
		decl := statement.Decl.(*ast.GenDecl)
		hasValues := func(spec ast.Spec) bool { return spec.(*ast.ValueSpec).Values != nil }
		return decl.Tok != token.VAR || !slices.ContainsFunc(decl.Specs, hasValues)
	case *ast.AssignStmt:
		_, isFunction := statement.Rhs[0].(*ast.FuncLit)
		return isFunction && statement.Tok == token.DEFINE && len(statement.Rhs) == 1
	}
	return false
}

func (f *file) dropCases(node *ast.SelectStmt) {
	if len(node.Body.List) < 2 {
		return
	}
	for _, clause := range node.Body.List {
		dead := edit{node.Pos(), node.Pos(), "if false { select { " + f.source(clause) + "\n} }\n"}
		f.add(DropCase, f.head(clause), replace(clause, ""), append([]edit{dead}, replace(clause, "")...))
	}
}

var boundaries = map[token.Token]struct {
	name  string
	moved token.Token
}{
	token.LSS: {"lt", token.LEQ}, token.LEQ: {"le", token.LSS},
	token.GTR: {"gt", token.GEQ}, token.GEQ: {"ge", token.GTR},
}

func (f *file) moveComparison(node *ast.BinaryExpr) {
	if boundary, ok := boundaries[node.Op]; ok {
		end := node.OpPos + token.Pos(len(node.Op.String()))
		f.add(Comparison, f.head(node.X)+" "+boundary.name+" "+f.head(node.Y),
			[]edit{{node.OpPos, end, boundary.moved.String()}})
	}
}

func (f *file) moveConstant(node *ast.BasicLit) {
	value, err := strconv.ParseInt(node.Value, 0, 64)
	if err != nil {
		return
	}
	up, down := strconv.FormatInt(value+1, 10), strconv.FormatInt(value-1, 10)
	if value == 0 {
		down = "(-1)" // a sign before it must not make "--"
	}
	f.add(Constant, "up "+f.leadUpTo(node), replace(node, up))
	f.add(Constant, "down "+f.leadUpTo(node), replace(node, down))
}

// leadUpTo is a node's line, as far as the node's end.
func (f *file) leadUpTo(node ast.Node) string {
	return f.between(f.lines.LineStart(f.lines.Line(node.Pos())), node.End())
}

func (f *file) makesChannel(call *ast.CallExpr) bool {
	if !f.info.Types[call.Fun].IsBuiltin() || f.source(call.Fun) != "make" {
		return false
	}
	_, isChannel := f.info.TypeOf(call).Underlying().(*types.Chan)
	return isChannel
}

func (f *file) changeBuffer(call *ast.CallExpr) {
	about := f.leadUpTo(call.Fun)
	if len(call.Args) == 1 {
		f.add(Buffer, "up "+about, replace(call.Args[0], f.source(call.Args[0])+", 1"))
		return
	}
	size := call.Args[1]
	text := f.source(size)
	f.add(Buffer, "none "+about, replace(size, "0"), replace(size, "0*("+text+")"))
	f.add(Buffer, "up "+about, replace(size, text+"+1"))
	if text != "1" {
		// A negative size would only panic, which any suite notices.
		f.add(Buffer, "down "+about, replace(size, "max("+text+"-1, 0)"))
	}
}

func (f *file) forToIf(node *ast.ForStmt) {
	if node.Cond != nil && node.Init == nil && node.Post == nil {
		f.add(ForToIf, f.head(node.Cond), []edit{{node.For, node.Cond.Pos(), "if "}})
	}
}
