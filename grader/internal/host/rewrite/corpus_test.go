package rewrite_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/internal/host/rewrite"
)

const hook = "example.com/inflight/grader/internal/child/sched"

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir, Export  string
	GoFiles, CgoFiles, TestGoFiles []string
	ImportMap                      map[string]string
}

func list(t *testing.T, args ...string) []listed {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list", "-json"}, args...)...).Output()
	require.NoError(t, err)
	var all []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		require.NoError(t, decoder.Decode(&p))
		all = append(all, p)
	}
	return all
}

func readAll(t *testing.T, dir string, names []string) []string {
	t.Helper()
	var texts []string
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

func TestStandardLibraryKeepsItsTypesAndLines(t *testing.T) {
	if testing.Short() || os.Getenv("INFLIGHT_TEST_ALL") == "" {
		t.Skip("checks the whole standard library; make test-all runs it")
	}
	t.Parallel()
	packages := list(t, "-export", "std", hook)
	exports := map[string]string{}
	for _, p := range packages {
		exports[p.ImportPath] = p.Export
	}
	fset := token.NewFileSet()
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	var checked, points int
	for _, p := range packages {
		if len(p.CgoFiles) > 0 || len(p.GoFiles) == 0 || p.ImportPath == "unsafe" || p.ImportPath == hook {
			continue
		}
		texts := readAll(t, p.Dir, p.GoFiles)
		copied, err := rewrite.Package(texts, p.Name, hook)
		require.NoError(t, err, p.ImportPath)

		var trees []*ast.File
		for i, text := range copied.Files {
			tree, err := parser.ParseFile(fset, filepath.Join(p.ImportPath, p.GoFiles[i]), text, parser.SkipObjectResolution)
			require.NoError(t, err)
			trees = append(trees, tree)
			require.Equal(t, strings.Count(texts[i], "\n")+2, strings.Count(text, "\n"), "only the end of %s may gain lines", p.GoFiles[i])
		}
		config := types.Config{Importer: importerFunc(func(path string) (*types.Package, error) {
			if vendored, ok := p.ImportMap[path]; ok {
				path = vendored
			}
			return compiled.Import(path)
		})}
		_, err = config.Check(p.ImportPath+"/copy", fset, trees, nil)
		assert.NoError(t, err)
		checked, points = checked+1, points+len(copied.Points)
	}
	t.Logf("%d packages, %d pause points", checked, points)
	assert.Greater(t, points, 100_000)
}

// These have tests that need nothing internal to the standard library.
var selfContained = []string{
	"container/list", "container/ring", "encoding/ascii85", "encoding/csv", "go/build/constraint",
	"mime/quotedprintable", "regexp/syntax", "text/scanner", "text/template/parse", "encoding/pem",
}

func TestRewrittenPackagesPassTheirOwnTests(t *testing.T) {
	if testing.Short() || os.Getenv("INFLIGHT_TEST_ALL") == "" {
		t.Skip("builds a dozen packages; make test-all runs it")
	}
	t.Parallel()
	module := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(module, "go.mod"), []byte("module example.com/inflight\ngo 1.26\n"), 0o600))
	for _, dir := range []string{"internal/child/sched", "internal/baton/hooks", "internal/wire", "timeline"} {
		require.NoError(t, os.CopyFS(filepath.Join(module, "grader", dir), os.DirFS("../../../"+dir)))
	}
	corpus := filepath.Join(module, "grader", "corpus")
	require.NoError(t, os.CopyFS(filepath.Join(corpus, "as-written"), os.DirFS("testdata/tricky")))

	packages := list(t, append(selfContained, "./testdata/tricky")...)
	for _, p := range packages {
		names := slices.Concat(p.GoFiles, p.TestGoFiles)
		copied, err := rewrite.Package(readAll(t, p.Dir, names), p.Name, hook)
		require.NoError(t, err)
		dir := filepath.Join(corpus, p.Name)
		require.NoError(t, os.Mkdir(dir, 0o700))
		for i, name := range names {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(copied.Files[i]), 0o600))
		}
	}

	test := exec.Command("go", "test", "-short", "-vet=off", "-trimpath", "./...")
	test.Dir, test.Env = corpus, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	out, err := test.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Equal(t, len(packages)+1, strings.Count("\n"+string(out), "\nok "), "%s", out)
	assert.NotContains(t, string(out), "no tests to run")
}
