// Package rewrite makes the copy of a submission that is really built: the same
// program, with pause points. It only ever adds to a line, so every position in
// a stack trace or race report stays true.
package rewrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/host/syntax"
	"example.com/inflight/grader/internal/wire"
)

// Copy is a rewritten package.
type Copy struct {
	Files []string
	// Points are the pause points, by number.
	Points []Point
	// Globals are the package-level variables that could hold state.
	Globals []Point
}

// Package rewrites the files of one package, and gives it the name pkg. The
// package at hookPath must have At(point, effect) and After(point, value).
func Package(texts []string, pkg, hookPath string) (Copy, error) {
	r := &rewriter{hook: "_pause", prints: fingerprints{}, calledAmidEffects: map[string]bool{}}
	for slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, r.hook) }) {
		r.hook += "_"
	}
	fset := token.NewFileSet()
	var trees []*ast.File
	for i, text := range texts {
		tree, err := syntax.ParseFile(fset, strconv.Itoa(i)+".go", text, parser.SkipObjectResolution)
		if err != nil {
			return Copy{}, err
		}
		trees = append(trees, tree)
	}
	r.names = readNames(trees)
	for _, tree := range trees {
		r.findCallsAmidEffects(tree)
	}
	for i, tree := range trees {
		f := &file{
			rewriter: r, index: i, text: texts[i], tokens: fset.File(tree.Package), rounds: map[ast.Stmt]wire.Effect{},
		}
		f.replace(tree.Name, fmt.Sprintf("%s; import %s %q", pkg, r.hook, hookPath))
		for _, name := range statefulGlobals(tree) {
			r.Globals = append(r.Globals, Point{File: i, Line: f.line(name.Pos())})
		}
		ast.PreorderStack(tree, nil, f.visit)
		f.insert(tree.FileEnd, "\nvar _ = "+r.hook+".At\n")
		r.Files = append(r.Files, f.apply(texts[i]))
	}
	return r.Copy, nil
}

type rewriter struct {
	Copy
	*names
	hook   string // the name under which the hook's package is imported
	prints fingerprints
	// calledAmidEffects are the functions after which something noticeable may happen before the next point.
	calledAmidEffects map[string]bool
}

func (r *rewriter) findCallsAmidEffects(tree *ast.File) {
	for node := range ast.Preorder(tree) {
		if statement, ok := node.(ast.Stmt); ok {
			e := effects{names: r.names}
			e.head(statement)
			for _, name := range e.own {
				r.calledAmidEffects[name] = r.calledAmidEffects[name] || e.total() > e.unlocks
			}
		}
	}
}

type file struct {
	*rewriter
	index  int
	text   string
	tokens *token.File
	edits  []edit
	// around holds the nodes that enclose the one being visited, outermost first.
	around []ast.Node
	rounds map[ast.Stmt]wire.Effect // of each loop seen so far
}

type edit struct {
	from, to int
	text     string
}

func (f *file) visit(node ast.Node, around []ast.Node) bool {
	f.around = around
	switch n := node.(type) {
	case *ast.BlockStmt:
		f.pauseAmong(n.List)
	case *ast.CaseClause:
		f.pauseAmong(n.Body)
	case *ast.CommClause:
		f.insert(n.Colon+1, f.pause(n.Pos(), InCase, wire.Local, n.Comm)+";")
		f.Points[len(f.Points)-1].SelectLine = f.line(around[len(around)-2].Pos())
		f.pauseAmong(n.Body)
	case *ast.ForStmt:
		f.pauseAtEnd(n, n.Body)
	case *ast.RangeStmt:
		f.pauseAtEnd(n, n.Body)
	case *ast.BinaryExpr:
		f.pauseAfterLoad(n.X)
		f.pauseAfterLoad(n.Y)
	case *ast.CallExpr:
		for _, arg := range n.Args {
			if f.foreign(n) > 0 {
				f.pauseAfterLoad(arg)
			}
		}
	}
	return true
}

func (f *file) pauseAmong(statements []ast.Stmt) {
	for _, statement := range statements {
		switch statement.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
			continue
		}
		f.insert(statement.Pos(), f.pause(statement.Pos(), BeforeStatement, f.effectOf(statement), statement)+"; ")
		if deferred, ok := statement.(*ast.DeferStmt); ok {
			e := effects{names: f.names}
			e.visit(deferred.Call)
			f.insert(statement.End(), "; defer "+f.pause(statement.Pos(), BeforeDeferred, e.effect(), deferred.Call))
		}
	}
}

func (f *file) effectOf(statement ast.Stmt) wire.Effect {
	e := effects{names: f.names}
	e.head(statement)
	switch s := statement.(type) {
	case *ast.ReturnStmt:
		if len(s.Results) > 0 && f.returnsAmidEffects() {
			return wire.Shared
		}
	case *ast.BranchStmt:
		// A continue goes past the point at the end of its loop.
		for _, outer := range slices.Backward(f.around) {
			loop, _ := outer.(ast.Stmt)
			if effect, isLoop := f.rounds[loop]; isLoop && s.Tok == token.CONTINUE &&
				(s.Label == nil || effect != wire.Local) {
				return effect
			}
		}
	}
	return e.effect()
}

// returnsAmidEffects is true in a function literal, too, since a library may be its caller.
func (f *file) returnsAmidEffects() bool {
	for _, outer := range slices.Backward(f.around) {
		switch outer := outer.(type) {
		case *ast.FuncLit:
			return true
		case *ast.FuncDecl:
			return f.calledAmidEffects[outer.Name.Name]
		}
	}
	return false
}

// pauseAtEnd gives even an empty loop a point, so that no loop escapes the step budget.
func (f *file) pauseAtEnd(loop ast.Stmt, body *ast.BlockStmt) {
	e := effects{names: f.names}
	e.round(loop)
	f.rounds[loop] = e.effect()
	// Last of the edits at this offset: a defer may end right at the brace.
	offset := f.tokens.Offset(body.Rbrace)
	f.edits = append(f.edits, edit{offset, offset + 1, ";" + f.pause(loop.Pos(), EndOfLoop, e.effect(), nil) + "}"})
}

// pauseAfterLoad splits n.Store(n.Load()+1), and limiter.AllowN(time.Now(), 1).
func (f *file) pauseAfterLoad(operand ast.Expr) {
	if call, ok := ast.Unparen(operand).(*ast.CallExpr); ok && f.isLoad(call) && f.amidOtherEffects() {
		f.insert(call.Pos(), fmt.Sprintf("%s.After(%d, ", f.hook, f.point(call.Pos(), AfterLoad, wire.Shared, nil)))
		f.edits = append(f.edits, edit{f.tokens.Offset(call.Rparen), f.tokens.Offset(call.End()), "))"})
	}
}

// isLoad recognises a read of an atomic or the clock. Such a call has one value and is
// never a constant, so wrapping it changes no type.
func (n *names) isLoad(call *ast.CallExpr) bool {
	callee, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	switch name := callee.Sel.Name; n.packages[finalName(callee.X)] {
	case "time":
		return name == "Now"
	case "sync/atomic":
		return strings.HasPrefix(name, "Load")
	default:
		return name == "Load" && len(call.Args) == 0 && !n.methods[name]
	}
}

func (f *file) amidOtherEffects() bool {
	for _, outer := range slices.Backward(f.around) {
		if statement, ok := outer.(ast.Stmt); ok {
			e := effects{names: f.names}
			e.head(statement)
			return e.total() > 1
		}
	}
	return false
}

func (f *file) pause(pos token.Pos, kind Kind, effect wire.Effect, does ast.Node) string {
	return fmt.Sprintf("%s.At(%d, %d)", f.hook, f.point(pos, kind, effect, does), effect)
}

func (f *file) point(pos token.Pos, kind Kind, effect wire.Effect, does ast.Node) int {
	function := ""
	if len(f.around) > 1 {
		if decl, ok := f.around[1].(*ast.FuncDecl); ok {
			function = decl.Name.Name
		}
	}
	const longest = 200 // a file may be one line
	rest := f.text[f.tokens.Offset(pos):]
	point := Point{File: f.index, Line: f.line(pos), Kind: kind, Effect: effect}
	point.Fingerprint = f.prints.of(function, kind, rest[:min(len(rest), longest)])
	point.Op, point.Object = operation(does)
	f.Points = append(f.Points, point)
	return len(f.Points) - 1
}

func (f *file) line(pos token.Pos) int { return f.tokens.PositionFor(pos, false).Line }

func (f *file) insert(pos token.Pos, text string) {
	offset := f.tokens.Offset(pos)
	f.edits = append(f.edits, edit{offset, offset, text})
}

func (f *file) replace(node ast.Node, text string) {
	f.edits = append(f.edits, edit{f.tokens.Offset(node.Pos()), f.tokens.Offset(node.End()), text})
}

func (f *file) apply(text string) string {
	slices.SortStableFunc(f.edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	var out strings.Builder
	done := 0
	for _, e := range f.edits {
		out.WriteString(text[done:e.from])
		out.WriteString(e.text)
		done = e.to
	}
	return out.String() + text[done:]
}

// Rename gives files that parse the package name pkg, and changes nothing else.
func Rename(files []string, pkg string) []string {
	renamed := slices.Clone(files)
	for i, text := range files {
		fset := token.NewFileSet()
		if tree, err := parser.ParseFile(fset, "", text, parser.PackageClauseOnly); err == nil {
			f := &file{tokens: fset.File(tree.Package)}
			f.replace(tree.Name, pkg)
			renamed[i] = f.apply(text)
		}
	}
	return renamed
}
