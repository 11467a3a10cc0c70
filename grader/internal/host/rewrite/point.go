package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"hash/crc32"
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// Point is a place in the File-th file.
type Point struct {
	File, Line int
	Kind       Kind
	Effect     wire.Effect
	// Fingerprint names the point by its function and the text of its line, so that edits elsewhere leave it alone.
	Fingerprint int
	// Op is what it is about to do to the lock or channel that is called Object, or has just done in a select.
	Op     Op
	Object string
	// SelectLine is the line of an InCase point's select.
	SelectLine int
}

// Kind says where on its line a pause point is.
type Kind int

// The kinds of point.
const (
	BeforeStatement Kind = iota
	BeforeDeferred       // as the function returns, before this line's deferred call
	AfterLoad            // between a read of an atomic or the clock, and the expression that uses it
	EndOfLoop            // before this line's loop goes round again
	InCase               // a select has taken this line's case
)

// Op is something done to a lock or channel. It serves only to explain a deadlock.
type Op int

// The operations.
const (
	NoOp Op = iota
	Lock
	Unlock
	Send
	Receive
)

func operation(node ast.Node) (Op, string) {
	switch n := node.(type) {
	case *ast.ExprStmt:
		return operation(n.X)
	case *ast.AssignStmt:
		return operation(n.Rhs[0])
	case *ast.SendStmt:
		return Send, finalName(n.Chan)
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			return Receive, finalName(n.X)
		}
	case *ast.CallExpr:
		if method, ok := n.Fun.(*ast.SelectorExpr); ok {
			switch method.Sel.Name {
			case "Lock", "RLock":
				return Lock, finalName(method.X)
			case "Unlock", "RUnlock":
				return Unlock, finalName(method.X)
			}
		}
	}
	return NoOp, ""
}

// fingerprints counts the lines seen of each text, so that equal ones are told apart by their order.
type fingerprints map[string]int

func (seen fingerprints) of(function string, kind Kind, rest string) int {
	const size = 1 << 27 // four bytes of a replay token
	line, _, _ := strings.Cut(rest, "\n")
	line, _, _ = strings.Cut(line, "//")
	line, _, _ = strings.Cut(line, ";")
	key := fmt.Sprint(function, kind, strings.Join(strings.Fields(line), ""))
	seen[key]++
	return int(crc32.ChecksumIEEE(fmt.Append(nil, key, seen[key])) % size)
}
