// Package signature sets a submission's declarations beside the stub's. The
// compiler has already said that they differ; this only finds words for how.
package signature

import (
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/host/syntax"
	"example.com/inflight/grader/report"
)

// Mismatch is a declaration of the stub that the submission lacks or has changed.
type Mismatch struct {
	Expected, Found string
	Site            report.Site // zero if it is missing
}

type declaration struct {
	name  string // Type.Method for a method
	text  string
	shape string // the text, less the names that are the author's choice
	site  report.Site
}

// Compare lists the stub's exported declarations that files do not match.
func Compare(stub string, files []report.File) []Mismatch {
	var have []declaration
	for _, file := range files {
		have = append(have, declarations(file)...)
	}
	var mismatches []Mismatch
	for _, want := range declarations(report.File{Text: stub}) {
		i := slices.IndexFunc(have, func(d declaration) bool { return d.name == want.name })
		if i < 0 {
			i = slices.IndexFunc(have, func(d declaration) bool { return strings.EqualFold(d.name, want.name) })
		}
		switch {
		case !ast.IsExported(want.name):
		case i < 0:
			mismatches = append(mismatches, Mismatch{Expected: want.text, Found: "no " + want.name})
		case have[i].shape != want.shape || have[i].name != want.name:
			mismatches = append(mismatches, Mismatch{Expected: want.text, Found: have[i].text, Site: have[i].site})
		}
	}
	return mismatches
}

func declarations(file report.File) []declaration {
	fset := token.NewFileSet()
	tree, err := syntax.ParseFile(fset, "", file.Text, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	var all []declaration
	add := func(name string, at ast.Node, text, shape string) {
		site := report.Site{File: file.Name, Line: fset.PositionFor(at.Pos(), false).Line}
		all = append(all, declaration{name: name, text: text, shape: shape, site: site})
	}
	for _, decl := range tree.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			d.Body = nil
			name, params := receiver(d)
			add(name+d.Name.Name, d, oneLine(d),
				generalise(funcShape(d.Type), append(params, names(d.Type.TypeParams)...)))
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					shape := fields(s.TypeParams) + typeShape(s.Type)
					add(s.Name.Name, s, "type "+oneLine(s), generalise(shape, names(s.TypeParams)))
				case *ast.ValueSpec:
					for _, name := range s.Names {
						add(name.Name, name, d.Tok.String()+" "+oneLine(s), d.Tok.String())
					}
				}
			}
		}
	}
	return all
}

var identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// receiver returns "Type." for a method, and the type's parameters.
func receiver(d *ast.FuncDecl) (prefix string, typeParams []string) {
	if d.Recv.NumFields() == 0 {
		return "", nil
	}
	words := identifier.FindAllString(types.ExprString(d.Recv.List[0].Type), -1)
	if len(words) == 0 {
		return "", nil
	}
	return words[0] + ".", words[1:]
}

// generalise numbers the type parameters, and spells the empty interface one way.
func generalise(shape string, typeParams []string) string {
	return identifier.ReplaceAllStringFunc(strings.ReplaceAll(shape, "interface{}", "any"), func(word string) string {
		if i := slices.Index(typeParams, word); i >= 0 {
			return "$" + strconv.Itoa(i)
		}
		return word
	})
}

func typeShape(expr ast.Expr) string {
	switch t := expr.(type) {
	case *ast.FuncType:
		return funcShape(t)
	case *ast.StructType:
		var exported []string
		for _, field := range t.Fields.List {
			for _, name := range field.Names {
				if name.IsExported() {
					exported = append(exported, name.Name+" "+typeShape(field.Type))
				}
			}
		}
		slices.Sort(exported)
		return "struct{" + strings.Join(exported, ";") + "}"
	}
	return types.ExprString(expr)
}

func funcShape(t *ast.FuncType) string {
	return "func" + fields(t.TypeParams) + fields(t.Params) + fields(t.Results)
}

func fields(list *ast.FieldList) string {
	var shapes []string
	if list != nil {
		for _, field := range list.List {
			shapes = append(shapes, slices.Repeat([]string{typeShape(field.Type)}, max(1, len(field.Names)))...)
		}
	}
	return "(" + strings.Join(shapes, ",") + ")"
}

func names(list *ast.FieldList) []string {
	var all []string
	if list != nil {
		for _, field := range list.List {
			for _, name := range field.Names {
				all = append(all, name.Name)
			}
		}
	}
	return all
}

func oneLine(node ast.Node) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), node) // a Builder takes any write
	joined := strings.NewReplacer("{\n", "{ ", "\n}", " }", "\n", "; ").Replace(text.String())
	return strings.Join(strings.Fields(joined), " ")
}
