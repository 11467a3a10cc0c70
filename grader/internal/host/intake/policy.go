package intake

import (
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/inflight/grader/report"
)

var (
	standardShape = regexp.MustCompile(`^[a-z][a-z0-9]*(/[a-z0-9_]+)*$`)
	notImportable = regexp.MustCompile(`(^|/)(internal|vendor)(/|$)`)
)

// mayBeStandard goes by a path's shape. Which standard packages exist is for the toolchain to say, at the build.
func mayBeStandard(path string) bool {
	return standardShape.MatchString(path) && !notImportable.MatchString(path)
}

var libraries = []string{
	"golang.org/x/sync/errgroup",
	"golang.org/x/sync/semaphore",
	"golang.org/x/sync/singleflight",
	"golang.org/x/sync/syncmap",
	"golang.org/x/time/rate",
}

// Importable lists all that a submission may import, given the toolchain's standard packages.
func Importable(standard []string) []string {
	isRefused := func(path string) bool { return importProblem(path, Policy{}) != "" }
	return slices.DeleteFunc(slices.Concat(standard, libraries), isRefused)
}

// refusedDirectives gives the reason for each directive, by prefix.
var refusedDirectives = []struct{ prefix, reason string }{
	{"//go:embed", "it reads files as the code is built"},
	{"//go:linkname", "it reaches into other packages"},
	{"//go:cgo_", "it instructs the linker"},
	{"//go:wasm", "it instructs the linker"},
	{"//go:nosplit", "it turns off stack checks"},
	{"//go:norace", "it hides code from the race detector"},
}

func checkPolicy(files []*goFile, policy Policy) *Refusal {
	var sites []report.Site
	for _, file := range files {
		for _, group := range file.syntax.Comments {
			for _, comment := range group.List {
				if problem := directiveProblem(comment.Text); problem != "" {
					sites = append(sites, file.site(comment.Pos(), problem))
				}
			}
		}
		for _, spec := range file.syntax.Imports {
			if problem := importProblem(importPath(spec), policy); problem != "" {
				sites = append(sites, file.site(spec.Path.Pos(), problem))
			}
		}
		for _, decl := range file.syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body == nil {
				problem := fmt.Sprintf("func %s has no body, and assembly is not allowed", fn.Name.Name)
				sites = append(sites, file.site(fn.Pos(), problem))
			}
		}
	}
	if len(sites) == 0 {
		return nil
	}
	return refuseAt("it is refused", sites)
}

func directiveProblem(comment string) string {
	for _, directive := range refusedDirectives {
		if strings.HasPrefix(comment, directive.prefix) {
			return fmt.Sprintf("%s is not allowed: %s", strings.Fields(comment)[0][2:], directive.reason)
		}
	}
	return ""
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // a bad literal gives "", which is refused
	return path
}

// isOwn reports whether a path seems to name a package of the submission's own.
func (p Policy) isOwn(path string) bool {
	const handout = "example.com/" // how a handout's module path begins
	return strings.HasPrefix(path, ".") || strings.HasPrefix(path, handout) ||
		p.module != "" && strings.HasPrefix(path, p.module+"/")
}

func importProblem(path string, policy Policy) string {
	allowed := "the standard library, golang.org/x/sync and golang.org/x/time"
	if policy.StdlibOnly {
		allowed = "the standard library"
	}
	var reason string
	isSuite := policy.suiteImports != nil
	switch isLibrary := slices.Contains(libraries, path); {
	case isSuite && (policy.suiteImports(path) || importProblem(path, Policy{}) == ""):
		return ""
	case isSuite:
		reason = "a suite may import only what a solution may"
	case path == "C" || path == "runtime/cgo":
		reason = "a solution may not use cgo"
	case path == "unsafe" || path == "plugin":
		reason = "a solution is plain, memory-safe Go"
	case isLibrary && policy.StdlibOnly:
		reason = "--stdlib-only asks for the standard library alone"
	case isLibrary || mayBeStandard(path):
		return ""
	case strings.HasPrefix(path+"/", "example.com/inflight/"):
		reason = "it is one of the grader's own packages"
	case policy.isOwn(path):
		reason = "a solution is one package; ask its author to move that package's code in beside the rest"
	default:
		reason = "a solution may import only " + allowed + "; ask its author for a version without it"
	}
	return fmt.Sprintf("import %q is not allowed: %s", path, reason)
}
