package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
)

// names is what a package's syntax alone says of its names. The type checker would say more, but
// it would run on a submission with no limits. Scopes are ignored, so a name is trusted only if
// every declaration of it agrees.
type names struct {
	funcs    map[string]bool
	methods  map[string]bool
	types    map[string]ast.Expr
	packages map[string]string // import paths
	// values holds, for each variable, field or parameter, each type or value that it is given. nil is unknown.
	values     map[string][]ast.Expr
	noChannels map[string]bool // answers so far
	// usesTryLock is set if the moment of an unlock can be seen without waiting for it.
	usesTryLock bool
}

func readNames(trees []*ast.File) *names {
	n := &names{
		funcs: map[string]bool{}, methods: map[string]bool{}, types: map[string]ast.Expr{},
		packages: map[string]string{}, values: map[string][]ast.Expr{}, noChannels: map[string]bool{},
	}
	for _, tree := range trees {
		for node := range ast.Preorder(tree) {
			n.note(node)
		}
	}
	return n
}

func (n *names) note(node ast.Node) {
	give := func(target, value ast.Expr) {
		if name, ok := target.(*ast.Ident); ok {
			n.values[name.Name] = append(n.values[name.Name], value)
		}
	}
	switch d := node.(type) {
	case *ast.ImportSpec:
		if imported, _ := strconv.Unquote(d.Path.Value); d.Name == nil {
			n.packages[path.Base(imported)] = imported
		}
	case *ast.FuncDecl:
		if d.Recv == nil {
			n.funcs[d.Name.Name] = true
		} else {
			n.methods[d.Name.Name] = true
		}
	case *ast.TypeSpec:
		if _, twice := n.types[d.Name.Name]; twice {
			n.types[d.Name.Name] = nil
		} else {
			n.types[d.Name.Name] = d.Type
		}
	case *ast.Field:
		for _, name := range d.Names {
			give(name, d.Type)
		}
	case *ast.ValueSpec:
		for i, name := range d.Names {
			if d.Type == nil && len(d.Values) == len(d.Names) {
				give(name, d.Values[i])
			} else {
				give(name, d.Type)
			}
		}
	case *ast.AssignStmt:
		for i, target := range d.Lhs {
			if len(d.Rhs) != len(d.Lhs) {
				give(target, nil)
			} else if _, isFunc := d.Rhs[i].(*ast.FuncLit); d.Tok == token.DEFINE || isFunc ||
				n.isClosure(finalName(target)) {
				give(target, d.Rhs[i])
			}
		}
	case *ast.SelectorExpr:
		n.usesTryLock = n.usesTryLock || d.Sel.Name == "TryLock" || d.Sel.Name == "TryRLock"
	case *ast.RangeStmt:
		give(d.Key, nil)
		give(d.Value, nil)
	}
}

// isClosure reports a variable that only ever holds the package's own function literals.
func (n *names) isClosure(name string) bool {
	for _, value := range n.values[name] {
		if _, ok := value.(*ast.FuncLit); !ok {
			return false
		}
	}
	return len(n.values[name]) > 0
}

// noChannel reports a value or type that is certainly not a channel.
func (n *names) noChannel(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.ArrayType, *ast.MapType, *ast.Ellipsis, *ast.BasicLit, *ast.BinaryExpr, *ast.SliceExpr, *ast.CompositeLit:
		return true
	case *ast.ParenExpr:
		return n.noChannel(e.X)
	case *ast.StarExpr:
		return n.noChannel(e.X)
	case *ast.CallExpr:
		name := finalName(e.Fun)
		if name == "make" && len(e.Args) > 0 {
			return n.noChannel(e.Args[0])
		}
		return n.isBuiltin(name) && name != "new" && name != "any"
	case *ast.Ident, *ast.SelectorExpr:
		return n.namesNoChannel(finalName(e))
	}
	return false
}

func (n *names) namesNoChannel(name string) bool {
	if known, ok := n.noChannels[name]; ok {
		return known
	}
	n.noChannels[name] = false // names can be defined in a circle
	given := slices.Clone(n.values[name])
	if underlying, isType := n.types[name]; isType {
		given = append(given, underlying)
	}
	inDoubt := slices.ContainsFunc(given, func(value ast.Expr) bool { return !n.noChannel(value) })
	n.noChannels[name] = !inDoubt && (len(given) > 0 || n.isBuiltin(name))
	return n.noChannels[name]
}

func (n *names) isBuiltin(name string) bool {
	return types.Universe.Lookup(name) != nil && n.values[name] == nil && !n.funcs[name]
}

// finalName is the last identifier of q.mu, locks[i] or ctx.Done().
func finalName(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.IndexExpr:
		return finalName(e.X)
	case *ast.IndexListExpr:
		return finalName(e.X)
	case *ast.CallExpr:
		return finalName(e.Fun)
	}
	return ""
}
