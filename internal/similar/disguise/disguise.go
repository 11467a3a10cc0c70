// Package disguise hides a copy as a person might, to test and measure package similar. It works on
// spelling and syntax alone, and shares no code with that package. The kata command does not link it.
package disguise

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/scanner"
	"go/token"
	"go/types"
	"math/rand/v2"
	"slices"
	"strings"
)

// Copy renames, rewords, reorders and reformats a file of Go, and drops its comments. It keeps what the code does.
func Copy(source string, dice *rand.Rand) (string, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	imports := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		return !ok || group.Tok != token.IMPORT
	})
	shuffle(file.Decls[max(imports, 0):], dice)
	ast.Inspect(file, func(node ast.Node) bool { reorder(node, dice); return true })
	rename(file, dice)
	var printed bytes.Buffer
	// With no positions to go by, the printer lays the code out afresh.
	if err := printer.Fprint(&printed, token.NewFileSet(), file); err != nil {
		return "", err
	}
	return reformat(printed.Bytes(), dice), nil
}

func shuffle[T any](list []T, dice *rand.Rand) {
	dice.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// rename changes every name that is not exported, predeclared or a package's.
func rename(file *ast.File, dice *rand.Rand) {
	names := map[string]string{"_": "_", "main": "main", "init": "init"}
	for _, spec := range file.Imports {
		for part := range strings.SplitSeq(strings.Trim(spec.Path.Value, `"`), "/") {
			names[part] = part
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok && !id.IsExported() && types.Universe.Lookup(id.Name) == nil {
			if names[id.Name] == "" {
				names[id.Name] = fmt.Sprintf("%c%d", 'a'+dice.IntN(26), len(names))
			}
			id.Name = names[id.Name]
		}
		if text, ok := node.(*ast.BasicLit); ok && strings.Contains(text.Value, " ") && text.Kind == token.STRING {
			text.Value = text.Value[:1] + "sorry, " + text.Value[1:]
		}
		return true
	})
}

func reorder(node ast.Node, dice *rand.Rand) {
	switch node := node.(type) {
	case *ast.SelectStmt:
		shuffle(node.Body.List, dice)
	case *ast.BlockStmt:
		swapIndependent(node.List, dice)
	case *ast.CommClause:
		swapIndependent(node.Body, dice)
	case *ast.CompositeLit:
		if len(node.Elts) > 0 {
			if _, keyed := node.Elts[0].(*ast.KeyValueExpr); keyed {
				shuffle(node.Elts, dice)
			}
		}
	}
}

// swapIndependent swaps neighbouring assignments and declarations, where neither mentions a name that the other sets.
func swapIndependent(list []ast.Stmt, dice *rand.Rand) {
	for i := 1; i < len(list); i++ {
		if canPass(list[i-1], list[i]) && canPass(list[i], list[i-1]) && dice.IntN(4) > 0 {
			list[i-1], list[i] = list[i], list[i-1]
		}
	}
}

func canPass(s, other ast.Stmt) bool {
	var sets []string
	switch s := s.(type) {
	case *ast.DeclStmt:
		sets = words(s)
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			if field, ok := target.(*ast.SelectorExpr); ok {
				target = field.Sel
			}
			sets = append(sets, words(target)...)
		}
	default:
		return false
	}
	isSet := func(word string) bool { return slices.Contains(sets, word) }
	return !waits(s) && !slices.ContainsFunc(words(other), isSet)
}

// waits reports whether a statement receives, or calls anything that is not predeclared.
func waits(s ast.Stmt) bool {
	for node := range ast.Preorder(s) {
		if call, ok := node.(*ast.CallExpr); ok && types.Universe.Lookup(types.ExprString(call.Fun)) == nil {
			return true
		}
		if unary, ok := node.(*ast.UnaryExpr); ok && unary.Op == token.ARROW {
			return true
		}
	}
	return false
}

func words(root ast.Node) (all []string) {
	for node := range ast.Preorder(root) {
		if id, ok := node.(*ast.Ident); ok {
			all = append(all, id.Name)
		}
	}
	return all
}

// reformat drops the indentation, breaks some lines after a comma, and joins others with a semicolon.
func reformat(source []byte, dice *rand.Rand) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var out strings.Builder
	for _, tok, text := s.Scan(); tok != token.EOF; _, tok, text = s.Scan() {
		switch {
		case tok == token.SEMICOLON && dice.IntN(4) == 0:
			text = ";"
		case tok == token.LBRACE, tok == token.COMMA && dice.IntN(4) == 0:
			text = tok.String() + "\n"
		case text == "":
			text = tok.String()
		}
		out.WriteString(text + " ")
	}
	return out.String() + "\n"
}
