package intake

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/inflight/grader/report"
)

const (
	solution = "package pool\n\n// Run is a café.\nfunc Run() int { return helper() }\n"
	rival    = "package pool\n\nfunc Run() int { return 2 }\n"
	helper   = "package pool\n\nfunc helper() int { return 1 }\n"
	pristine = "package pool\n\nfunc Run() int {\n\tpanic(\"not implemented\")\n}\n"
	demo     = "package main\n\nimport \"example.org/pool\"\n\nfunc main() { pool.Run() }\n"
	ignore   = "//go:build ignore\n\n"

	shadowing  = "package pool\n\nfunc Run(demo T) { demo.wait() }\n"
	setUpDemo  = "package main\n\nfunc init() { n = 1 }\n\nfunc main() {}\n"
	colourDemo = "package main\n\nimport \"github.com/fatih/color\"\n\nfunc main() { color.Red(Run()) }\n"
)

// longChain has more scopes than the parser will resolve names in.
var longChain = "func f(b bool) { if b {}" + strings.Repeat(" else if b {}", 1200) + " }\n"

func inMain(text string) string { return strings.Replace(text, "package pool", "package main", 1) }

var pool = Policy{Entry: "Run"}

type tree map[string]string

func (files tree) folder(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

func (files tree) zip(t *testing.T) string {
	return writeZip(t, func(w *zip.Writer) {
		for name, text := range files {
			addMember(t, w, &zip.FileHeader{Name: name, Method: zip.Deflate}, text)
		}
	})
}

func writeZip(t *testing.T, fill func(*zip.Writer)) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	fill(w)
	require.NoError(t, w.Close())
	return filepath.Join(tree{"sent.zip": data.String()}.folder(t), "sent.zip")
}

func addMember(t *testing.T, w *zip.Writer, header *zip.FileHeader, text string) {
	member, err := w.CreateHeader(header)
	require.NoError(t, err)
	_, err = member.Write([]byte(text))
	require.NoError(t, err)
}

func names(source Source) []string {
	var names []string
	for _, file := range source.Files {
		names = append(names, file.Name)
	}
	return names
}

func refusalOf(t *testing.T, path string) *Refusal {
	t.Helper()
	_, err := Read(t.Context(), path, pool)
	var refusal *Refusal
	require.ErrorAs(t, err, &refusal)
	return refusal
}

func TestSavedFormsGiveTheCleanFile(t *testing.T) {
	crlf := strings.ReplaceAll(solution, "\n", "\r\n")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		require.NoError(t, err)
		return text
	}
	for name, text := range map[string]string{
		"clean.go":          solution,
		"crlf.go":           crlf,
		"cr.go":             strings.ReplaceAll(solution, "\n", "\r"),
		"bom.go":            "\uFEFF" + solution,
		"utf16le.go":        utf16(unicode.LittleEndian),
		"utf16be.go":        utf16(unicode.BigEndian),
		"unended.go":        strings.TrimSpace(solution),
		"Zoë (2)_plan9.go":  solution,
		"take_home_test.go": solution,
		"pool.go.txt":       solution,
	} {
		source, err := Read(t.Context(), filepath.Join(tree{name: text}.folder(t), name), pool)
		require.NoError(t, err, name)
		assert.Equal(t, []report.File{{Name: name, Text: solution}}, source.Files)
		assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256([]byte(solution))), source.Hash, name)
	}
}

func TestBytesThatAreNotUTF8InAComment(t *testing.T) {
	source, err := FromBytes("a.go", []byte(strings.Replace(solution, "é", "\xe9", 1)), pool)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(solution, "é", "\uFFFD", 1), source.Files[0].Text)
}

func TestLineDirectivesBecomeComments(t *testing.T) {
	source, err := FromBytes("a.go", []byte("package p\n//line x.go:90\nvar s = /*line y.go:7*/ `\n//line kept:1`\n"), pool)
	require.NoError(t, err)
	assert.Equal(t, "package p\n// line x.go:90\nvar s = /* line y.go:7*/ `\n//line kept:1`\n", source.Files[0].Text)
}

func TestHashFollowsTextAlone(t *testing.T) {
	hashOf := func(files tree) string {
		source, err := Read(t.Context(), files.folder(t), pool)
		require.NoError(t, err)
		return source.Hash
	}
	first := hashOf(tree{"a.go": solution, "b.go": helper})
	assert.Equal(t, first, hashOf(tree{"top/z.go": solution, "top/y.go": helper}))
	assert.NotEqual(t, first, hashOf(tree{"a.go": solution, "b.go": helper + "// more\n"}))
}

func TestChoosesTheSolution(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  []string
	}{
		"several files": {tree{"a.go": solution, "B.GO": helper}, []string{"B.GO", "a.go"}},
		"litter": {tree{
			"pool.go": solution, "pool_test.go": "junk", "go.mod": "junk", "._pool.go": "junk", "#pool.go": rival,
			"pool.go~": rival, "testdata/a.go": rival, "new.go": "", "notes.go": "// func Run() {}\n",
		}, []string{"pool.go"}},
		"top folder":            {tree{"ann/pool/a.go": solution, "__MACOSX/b.go": rival, ".git/c.go": rival, "vendor/d.go": rival}, []string{"ann/pool/a.go"}},
		"demo beside":           {tree{"pool.go": solution, "main.go": demo}, []string{"pool.go"}},
		"demo below":            {tree{"pool.go": solution, "cmd/demo/main.go": demo}, []string{"pool.go"}},
		"demo above":            {tree{"pool/pool.go": solution, "main.go": demo}, []string{"pool/pool.go"}},
		"old version below":     {tree{"pool.go": solution, "old/pool.go": rival}, []string{"pool.go"}},
		"stub beside":           {tree{"pool.go": pristine, "mine.go": solution}, []string{"mine.go"}},
		"stub alone":            {tree{"pool.go": pristine, "cmd/main.go": demo}, []string{"pool.go"}},
		"identical copy":        {tree{"a.go": solution, "b.go": solution}, []string{"a.go"}},
		"ignored solution":      {tree{"a.go": ignore + solution, "b.go": ignore + helper, "pool.go": pristine}, []string{"a.go", "b.go"}},
		"ignored draft":         {tree{"a.go": ignore + rival, "_b.go": rival, "c.go": solution}, []string{"c.go"}},
		"ignored scratch":       {tree{"a.go": rival, "b.go": ignore + helper}, []string{"a.go"}},
		"other system's helper": {tree{"a.go": solution, "b_plan9.go": helper}, []string{"a.go", "b_plan9.go"}},
		"helper for each":       {tree{"a.go": solution, "b.go": "//go:build !plan9\n\n" + helper, "b_plan9.go": helper}, []string{"a.go", "b.go"}},
		"methods set aside": {
			tree{"a.go": rival + "type T[V any] int\n", "_b.go": "package pool\nfunc (*T[V]) Do() {}\n"}, []string{"_b.go", "a.go"},
		},
		"a method named Run": {tree{"a.go": rival, "b.go": "package pool\ntype w int\nfunc (w) Run() {}\n"}, []string{"a.go", "b.go"}},
		"demo in the package": {
			tree{"a.go": inMain(shadowing), "main.go": colourDemo + "var demo, wait int\n"}, []string{"a.go"},
		},
		"demo with a helper": {
			tree{"a.go": inMain(solution), "main.go": inMain(helper) + "func main() {}\n"}, []string{"a.go", "main.go"},
		},
		"demo that sets up": {
			tree{"a.go": inMain(rival) + "var n int\n", "main.go": setUpDemo},
			[]string{"a.go", "main.go"},
		},
		"deeply nested": {
			tree{"a.go": solution + longChain, "_b.go": helper},
			[]string{"_b.go", "a.go"},
		},
		"demo and no entry point": {tree{"b.go": helper, "main.go": demo}, []string{"b.go"}},
		"no entry point":          {tree{"b.go": helper}, []string{"b.go"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, path := range []string{c.files.folder(t), c.files.zip(t), c.files.tgz(t)} {
				source, err := Read(t.Context(), path, pool)
				require.NoError(t, err)
				assert.Equal(t, c.want, names(source))
			}
		})
	}
}

func manyFiles(count int, padding string) tree {
	files := tree{"pool.go": rival}
	for i := 1; i < count; i++ {
		files[fmt.Sprintf("f%d.go", i)] = fmt.Sprintf("package pool\nvar v%d int\n%s", i, padding)
	}
	return files
}

func TestRefusesUnusableTrees(t *testing.T) {
	for want, files := range map[string]tree{
		"a.go and b.go each declare Run":         {"a.go": solution, "b.go": rival},
		"ann/a.go and bo/a.go each declare Run":  {"ann/a.go": solution, "bo/a.go": rival},
		"pool.go is still a stub, but mine/a.go": {"pool.go": pristine, "mine/a.go": solution},
		"no Go file declares Run":                {"a/a.go": helper, "b/b.go": demo},
		"it is empty":                            {},
		"pool.go is empty":                       {"pool.go": " \n"},
		"but tests":                              {"pool_test.go": solution},
		"pool.js is JavaScript":                  {"README.md": "", "pool.js": "let a", "z.json": ""},
		"pool.go is not Go source":               {"pool.go": "export async function run() {}"},
		"add_amd64.s is assembly":                {"pool.go": rival, "add_amd64.s": ""},
		"pool.go:3: syntax error":                {"pool.go": "package pool\nvar s = 1\n/*\nfunc Run() {}", "old/a.go": rival},
		"200 Go files":                           manyFiles(maxGoFiles+1, ""),
		"limit of 1 MB":                          manyFiles(3, strings.Repeat("\n", maxSourceBytes/2)),
	} {
		t.Run(want, func(t *testing.T) {
			assert.Contains(t, refusalOf(t, files.folder(t)).Message, want)
			assert.Contains(t, refusalOf(t, files.zip(t)).Message, want)
			assert.Contains(t, refusalOf(t, files.tgz(t)).Message, want)
		})
	}
}

func TestAcceptsUpToTheLimits(t *testing.T) {
	source, err := Read(t.Context(), manyFiles(maxGoFiles, "").folder(t), pool)
	require.NoError(t, err)
	assert.Len(t, source.Files, maxGoFiles)

	full := rival + strings.Repeat(" ", maxSourceBytes-len(rival))
	_, err = FromBytes("a.go", []byte(full), pool)
	assert.NoError(t, err)
	_, err = FromBytes("a.go", []byte(full+" "), pool)
	assert.ErrorContains(t, err, "limit of 1 MB")
}

func TestRefusesUnusableFiles(t *testing.T) {
	dir := tree{
		"a.go": "", "a.js": "let a = 1", "a.zip": "half a download", "a.tar.gz": "\x1f\x8b", "a.7z": "7z",
	}.folder(t)
	for name, want := range map[string]string{
		"a.go": "is empty", "a.js": "JavaScript", "a.zip": "not a valid zip", "a.7z": "unpacked first",
		"a.tar.gz": "cannot read a.tar.gz: unexpected EOF", "gone.go": "cannot read gone.go",
	} {
		refusal := refusalOf(t, filepath.Join(dir, name))
		assert.Contains(t, refusal.Message, want)
		assert.Empty(t, refusal.Files)
	}
}

func TestOddZips(t *testing.T) {
	source, err := Read(t.Context(), tree{`top\`: "", `top\pool.go`: rival, "top/big.bin": strings.Repeat("0", 2*maxZipBytes)}.zip(t), pool)
	require.NoError(t, err)
	assert.Equal(t, []string{"top/pool.go"}, names(source))

	link := &zip.FileHeader{Name: "pool.go"}
	link.SetMode(fs.ModeSymlink)
	for want, fill := range map[string]func(*zip.Writer){
		`"../pool.go" leads outside`: func(w *zip.Writer) { addMember(t, w, &zip.FileHeader{Name: "../pool.go"}, rival) },
		`"/pool.go" leads outside`:   func(w *zip.Writer) { addMember(t, w, &zip.FileHeader{Name: "/pool.go"}, rival) },
		"is a link":                  func(w *zip.Writer) { addMember(t, w, link, "../other.go") },
		"password":                   func(w *zip.Writer) { addMember(t, w, &zip.FileHeader{Name: "a.go", Flags: 1}, rival) },
		"a.go twice": func(w *zip.Writer) {
			addMember(t, w, &zip.FileHeader{Name: "a.go"}, rival)
			addMember(t, w, &zip.FileHeader{Name: "./a.go"}, solution)
		},
		"limit of 1 MB": func(w *zip.Writer) {
			addMember(t, w, &zip.FileHeader{Name: "a.go", Method: zip.Deflate}, strings.Repeat(" ", 2*maxRawBytes))
		},
		"over 20000 files": func(w *zip.Writer) {
			for i := range maxEntries + 1 {
				addMember(t, w, &zip.FileHeader{Name: fmt.Sprint(i)}, "")
			}
		},
		"limit of 8 MB": func(w *zip.Writer) {
			for i := range 150 {
				addMember(t, w, &zip.FileHeader{Name: fmt.Sprint(i), Comment: strings.Repeat("x", 60_000)}, "")
			}
		},
	} {
		assert.Contains(t, refusalOf(t, writeZip(t, fill)).Message, want)
	}
}

func TestRefusesCodeAtItsLine(t *testing.T) {
	for code, want := range map[string]string{
		`import "unsafe"`:                            "memory-safe",
		"import u `unsafe`":                          "memory-safe",
		`import "un\x73afe"`:                         "memory-safe",
		`import "plugin"`:                            "memory-safe",
		`import "C"`:                                 "cgo",
		`import _ "runtime/cgo"`:                     "cgo",
		`import "internal/race"`:                     "may import only",
		`import "vendor/golang.org/x/net/idna"`:      "may import only",
		`import "github.com/sourcegraph/conc"`:       "may import only",
		`import "./util"`:                            "one package",
		`import "-flag"`:                             "may import only",
		`import "net/..."`:                           "may import only",
		`import "golang.org/x/sync/../sys/unix"`:     "may import only",
		`import "example.com/inflight/grader/kit"`:   "grader's own",
		"//go:embed secret.txt":                      "go:embed",
		"//go:linkname now runtime.nanotime":         "go:linkname",
		`//go:cgo_import_dynamic _ _ "libother.so"`:  "go:cgo_import_dynamic",
		"//go:norace":                                "race detector",
		"func add(a, b int) int":                     "assembly",
		"func broken( {":                             "syntax error",
		"func unclosed() {":                          "syntax error",
		"var s = \u201csmart quotes\u201d // pasted": "syntax error",
	} {
		text := "package pool\r\n\r\n" + code + "\r\n"
		refusal := refusalOf(t, tree{"a.go": text}.folder(t))
		require.Len(t, refusal.Sites, 1, code)
		assert.Equal(t, 3, refusal.Sites[0].Line, code)
		assert.Equal(t, refusal.Files[0].Name, refusal.Sites[0].File, code)
		assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256([]byte(refusal.Files[0].Text))), refusal.Hash, code)
		assert.Contains(t, refusal.Message, want)
	}
}

func TestImports(t *testing.T) {
	text := []byte("package p\nimport (\n\"os\"\n\"net\"\n_ \"os\"\n\"golang.org/x/time/rate\"\n)\n// No go:embed here.\nvar s = `\n//go:linkname`\n")
	source, err := FromBytes("a.go", text, pool)
	require.NoError(t, err)
	assert.Equal(t, []string{"golang.org/x/time/rate", "net", "os"}, source.Imports)
	assert.Equal(t, []string{"golang.org/x/time/rate"}, source.Libraries)

	_, err = FromBytes("a.go", text, Policy{Entry: "Run", StdlibOnly: true})
	assert.ErrorContains(t, err, `a.go:6: import "golang.org/x/time/rate" is not allowed: --stdlib-only`)
}

func TestEveryStandardPackageIsLetThrough(t *testing.T) {
	out, err := exec.Command("go", "list", "std").Output()
	require.NoError(t, err)
	for path := range strings.FieldsSeq(string(out)) {
		if !strings.Contains(path, "internal") && !strings.HasPrefix(path, "vendor/") {
			assert.True(t, mayBeStandard(path), path)
		}
	}
}
