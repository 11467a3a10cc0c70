package syntax_test

import (
	"go/ast"
	"go/format"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/syntax"
)

const method = "\nfunc (b *box[T]) Map[U any, V ~int](f func(T) U) U { return f(b.value) }\n"

func TestGenericMethodsKeepTheirTypeParameters(t *testing.T) {
	text := "package p\n" + strings.Repeat(method, 20)
	positions := token.NewFileSet()
	tree, err := syntax.ParseFile(positions, "a.go", text, 0)
	require.NoError(t, err)

	var printed strings.Builder
	require.NoError(t, format.Node(&printed, positions, tree))
	assert.Equal(t, text, printed.String())
	params := tree.Decls[0].(*ast.FuncDecl).Type.TypeParams
	assert.Equal(t, "a.go:3:21", positions.Position(params.Opening).String())
}

func TestOtherErrorsRemain(t *testing.T) {
	for _, code := range []string{
		"func broken( {",
		"func (box) Id[U any](u U) U { return u + }",
		"type I interface{ Id[U any](U) U }",
		"func (box",
	} {
		_, err := syntax.ParseFile(token.NewFileSet(), "a.go", "package p\n"+method+code, 0)
		require.Error(t, err, code)
		assert.Regexp(t, `^a\.go:4:`, err.Error(), code)
	}
}
