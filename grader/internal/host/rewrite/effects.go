package rewrite

import (
	"go/ast"
	"go/token"
	"slices"

	"example.com/inflight/grader/internal/wire"
)

// A pre-emption can matter only just before something that another goroutine could notice, so the
// search is spared all other points. Whatever is in doubt counts as noticeable.

// These keep no state that goroutines share, unless through callbacks, which have points of their own.
var (
	purePackages = []string{
		"bytes", "cmp", "container/heap", "container/list", "errors", "maps", "math", "math/bits",
		"slices", "sort", "strconv", "strings",
	}
	pureFuncs = []string{
		"fmt.Errorf", "fmt.Sprint", "fmt.Sprintf", "fmt.Sprintln", "time.Duration", "sync.NewCond",
		"context.Background", "context.TODO", "context.WithValue", "context.WithoutCancel",
	}
	// No type of the standard library, x/sync or x/time synchronises in a method of these names.
	pureMethods = []string{
		"After", "Back", "Before", "Compare", "Equal", "Front", "IsZero", "Len", "Microseconds", "Milliseconds",
		"Nanoseconds", "Prev", "PushBack", "PushFront", "Round", "Seconds", "Sub", "UnixNano",
	}
)

// effects counts what some code can do that others could notice.
type effects struct {
	*names
	calls, channels, unlocks int
	// own lists the package's functions that it mentions.
	own []string
}

func (e *effects) total() int { return e.calls + e.channels + e.unlocks }

func (e *effects) effect() wire.Effect {
	switch {
	case e.total() == 0:
		return wire.Local
	case e.total() == e.channels:
		return wire.Channel
	case e.total() == e.unlocks:
		return wire.Releases
	}
	return wire.Shared
}

// head adds the part of a statement that runs before any pause point inside it.
func (e *effects) head(statement ast.Stmt) {
	switch s := statement.(type) {
	case nil, *ast.BlockStmt:
	case *ast.LabeledStmt:
		e.head(s.Stmt)
	case *ast.IfStmt:
		e.add(s.Init, s.Cond)
		e.head(s.Else)
	case *ast.ForStmt:
		e.add(s.Init, s.Cond)
	case *ast.RangeStmt:
		e.add(s.X)
		e.round(s)
	case *ast.SwitchStmt:
		e.add(s.Init, s.Tag)
		for _, clause := range s.Body.List {
			for _, value := range clause.(*ast.CaseClause).List {
				e.add(value)
			}
		}
	case *ast.TypeSwitchStmt:
		e.add(s.Init, s.Assign)
	case *ast.SelectStmt:
		e.channels++
		for _, clause := range s.Body.List {
			e.add(clause.(*ast.CommClause).Comm)
		}
	case *ast.DeferStmt:
		e.add(s.Call.Fun)
		for _, arg := range s.Call.Args {
			e.add(arg)
		}
	case *ast.GoStmt:
		e.calls++
		e.add(s.Call)
	case *ast.BranchStmt:
		if s.Tok == token.GOTO {
			e.calls++ // it lands after its label's own point
		}
	default:
		e.add(s)
	}
}

// round adds what a loop does between two rounds.
func (e *effects) round(loop ast.Stmt) {
	switch s := loop.(type) {
	case *ast.ForStmt:
		e.add(s.Post, s.Cond)
	case *ast.RangeStmt:
		if s.Value == nil && !e.noChannel(s.X) {
			e.channels++
		}
	}
}

func (e *effects) add(nodes ...ast.Node) {
	for _, node := range nodes {
		if node != nil {
			ast.Inspect(node, e.visit)
		}
	}
}

func (e *effects) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.FuncLit:
		return false
	case *ast.SendStmt:
		e.channels++
	case *ast.UnaryExpr:
		if n.Op != token.ARROW {
			break
		}
		e.channels++
		if call, ok := n.X.(*ast.CallExpr); ok && (finalName(call) == "Done" || finalName(call) == "After") {
			e.calls -= e.foreign(call) // it only fetches the channel
		}
	case *ast.CallExpr:
		if name := finalName(n); (name == "Unlock" || name == "RUnlock") && len(n.Args) == 0 && !e.usesTryLock {
			e.unlocks++
		} else {
			e.calls += e.foreign(n)
		}
	case *ast.Ident:
		if e.funcs[n.Name] || e.methods[n.Name] {
			e.own = append(e.own, n.Name)
		}
	}
	return true
}

// foreign is 1 for a call that may synchronise before it comes to a pause point, and otherwise 0.
func (n *names) foreign(call *ast.CallExpr) int {
	if n.harmless(call.Fun, call.Args) {
		return 0
	}
	return 1
}

func (n *names) harmless(callee ast.Expr, args []ast.Expr) bool {
	switch f := ast.Unparen(callee).(type) {
	case *ast.FuncLit, *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.InterfaceType:
		return true
	case *ast.IndexExpr: // an instantiation, or an element of a slice of functions
		return n.values[finalName(f)] == nil && n.harmless(f.X, args)
	case *ast.IndexListExpr:
		return n.harmless(f.X, args)
	case *ast.Ident:
		_, isType := n.types[f.Name]
		switch {
		case n.values[f.Name] != nil:
			return n.isClosure(f.Name)
		case n.funcs[f.Name] || isType:
			return true
		case f.Name == "len" && len(args) == 1:
			return n.noChannel(args[0])
		}
		return n.isBuiltin(f.Name) && !slices.Contains([]string{"close", "panic", "print", "println"}, f.Name)
	case *ast.SelectorExpr:
		name := f.Sel.Name
		if x, ok := f.X.(*ast.Ident); ok && n.packages[x.Name] != "" && n.values[x.Name] == nil {
			return slices.Contains(purePackages, n.packages[x.Name]) ||
				slices.Contains(pureFuncs, n.packages[x.Name]+"."+name)
		}
		// Only the package's own types have methods that are not exported.
		return n.values[name] == nil && (n.methods[name] && !ast.IsExported(name) || slices.Contains(pureMethods, name))
	}
	return false
}
