package mutation

import (
	"go/ast"
	"strings"
)

// lock is the text of the two calls that take and release a mutex.
type lock struct{ take, release string }

func (f *file) lockTakenBy(statement ast.Stmt) (lock, bool) {
	if _, isCall := statement.(*ast.ExprStmt); !isCall {
		return lock{}, false
	}
	take := f.source(statement)
	if mutex, ok := strings.CutSuffix(take, ".Lock()"); ok {
		return lock{take, mutex + ".Unlock()"}, true
	}
	mutex, ok := strings.CutSuffix(take, ".RLock()")
	return lock{take, mutex + ".RUnlock()"}, ok
}

// dropLock removes a Lock with every Unlock that answers it: the last one,
// those on early exits, and any pair that lets go for a while in between.
func (f *file) dropLock(l lock, taking ast.Stmt, rest []ast.Stmt) {
	calls := []ast.Stmt{taking}
	deferred := false
	for _, statement := range rest {
		ast.Inspect(statement, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return false
			case *ast.ExprStmt, *ast.DeferStmt:
				if call := strings.TrimPrefix(f.source(node), "defer "); call == l.take || call == l.release {
					calls = append(calls, node.(ast.Stmt))
				}
			}
			return true
		})
		deferred = deferred || f.source(statement) == "defer "+l.release
		if !deferred && f.source(statement) == l.release {
			break
		}
	}
	if len(calls) > 1 {
		f.add(DropLock, l.take, f.removals(calls...)...)
	}
}

// splitLock lets go of the mutex for a moment before each statement of a locked section but the first.
func (f *file) splitLock(l lock, section []ast.Stmt) {
	if len(section) > 0 && f.source(section[0]) == "defer "+l.release {
		section = section[1:]
	}
	if len(section) > 0 {
		f.splitWithin(l, section, section[0])
	}
}

func (f *file) splitWithin(l lock, list []ast.Stmt, first ast.Stmt) {
	for _, statement := range list {
		if f.source(statement) == l.release {
			return
		}
		if statement != first && !f.readsNothing(statement) {
			f.add(SplitLock, f.head(statement),
				[]edit{{statement.Pos(), statement.Pos(), l.release + "; " + l.take + "; "}})
		}
		ast.Inspect(statement, func(node ast.Node) bool {
			inner := statements(node)
			f.splitWithin(l, inner, first)
			_, runsLater := node.(*ast.FuncLit)
			return inner == nil && !runsLater
		})
	}
}

// readsNothing recognises statements before which a split would leave an empty second section.
func (f *file) readsNothing(statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.BranchStmt:
		return true
	case *ast.ReturnStmt:
		for _, result := range statement.Results {
			if value := f.info.Types[result]; value.Value == nil && !value.IsNil() {
				return false
			}
		}
		return true
	}
	return onlyDeclares(statement)
}
