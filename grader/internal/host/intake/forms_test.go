package intake

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/inflight/grader/report"
)

func (files tree) tgz(t *testing.T) string {
	return writeTgz(t, func(w *tar.Writer) {
		for name, text := range files {
			addTarMember(t, w, &tar.Header{Name: "./" + name}, text)
		}
	})
}

func writeTgz(t *testing.T, fill func(*tar.Writer)) string {
	var data bytes.Buffer
	packed, err := gzip.NewWriterLevel(&data, gzip.BestSpeed)
	require.NoError(t, err)
	w := tar.NewWriter(packed)
	fill(w)
	_ = w.Close() // a bomb's last member is left unwritten
	require.NoError(t, packed.Close())
	return saved(t, "sent.tgz", data.String())
}

func addTarMember(t *testing.T, w *tar.Writer, header *tar.Header, text string) {
	header.Size = max(header.Size, int64(len(text)))
	require.NoError(t, w.WriteHeader(header))
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
}

func saved(t *testing.T, name, text string) string {
	return filepath.Join(tree{name: text}.folder(t), name)
}

func contents(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func sourceOf(t *testing.T, path string) Source {
	t.Helper()
	source, err := Read(t.Context(), path, pool)
	require.NoError(t, err)
	return source
}

func sum(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func fenced(language, code string) string { return "```" + language + "\n" + code + "```\n" }

func TestOddTars(t *testing.T) {
	for want, headers := range map[string][]tar.Header{
		`"../pool.go" leads outside`: {{Name: "../pool.go"}},
		`"/pool.go" leads outside`:   {{Name: "/pool.go"}},
		"soft.go is a link":          {{Name: "soft.go", Typeflag: tar.TypeSymlink, Linkname: "../other.go"}},
		"hard.go is a link":          {{Name: "hard.go", Typeflag: tar.TypeLink, Linkname: "other.go"}},
		"pipe.go is a link or a dev": {{Name: "pipe.go", Typeflag: tar.TypeFifo}},
		"a.go twice":                 {{Name: "a.go"}, {Name: "./a.go"}},
		"limit of 64 MB":             {{Name: "zeros", Size: 1 << 40}},
		"over 20000 files":           make([]tar.Header, maxEntries+1),
	} {
		path := writeTgz(t, func(w *tar.Writer) {
			for _, header := range headers {
				addTarMember(t, w, &header, "")
			}
		})
		assert.Contains(t, refusalOf(t, path).Message, want)
	}

	whole := contents(t, tree{"pool.go": rival}.tgz(t))
	assert.Contains(t, refusalOf(t, saved(t, "cut.tgz", whole[:len(whole)-4])).Message, "cannot read cut.tgz")

	var padding bytes.Buffer
	packed := gzip.NewWriter(&padding)
	_, err := packed.Write(make([]byte, 1<<20))
	require.NoError(t, err)
	require.NoError(t, packed.Close())
	bomb := whole + strings.Repeat(padding.String(), 1000)
	assert.Contains(t, refusalOf(t, saved(t, "bomb.tgz", bomb)).Message, "limit of 64 MB")
}

func TestLooksIntoWrappersOnlyForWantOfGoFiles(t *testing.T) {
	zipped := func(files tree) string { return contents(t, files.zip(t)) }
	answer, handout := zipped(tree{"pool/a.go": rival}), zipped(tree{"pool.go": pristine})
	brief := fenced("go", "func Run() int\n") + fenced("go", "type Task int\n")
	for want, files := range map[string]tree{
		"ann.zip/pool/a.go":       {"ann.zip": answer, "cv.pdf": "", "README.md": fenced("go", solution)},
		"mail/b.tar.gz/a.go":      {"mail/b.tar.gz": contents(t, tree{"a.go": rival}.tgz(t)), "a.zip": handout},
		"a.zip/b.zip/pool/a.go":   {"a.zip": zipped(tree{"b.zip": answer}), "photos.zip": zipped(tree{"me.jpg": ""})},
		"a.zip/pool/a.go":         {"a.zip": answer, "copy.zip": answer},
		"answer.md":               {"README.md": brief, "answer.md": fenced("go", rival), "handout.zip": handout},
		"pool.go.txt":             {"pool.go.txt": rival, "notes.txt": "Hello"},
		"deep/down/in/here/me.go": {"deep/down/in/here/me.go": rival, "old.zip": zipped(tree{"a.go": solution})},
	} {
		for _, path := range []string{files.folder(t), files.zip(t), files.tgz(t)} {
			source := sourceOf(t, path)
			assert.Equal(t, []string{want}, names(source))
			assert.Equal(t, sum(rival), source.Hash, want)
		}
	}
	assert.Equal(t, sum(pristine), sourceOf(t, tree{"pool.go": pristine, "a.zip": answer}.folder(t)).Hash)

	many := tree{}
	for i := range maxWrappers + 1 {
		many[fmt.Sprint(i, ".zip")] = handout
	}
	for want, files := range map[string]tree{
		"v1.zip/pool/a.go and v2.zip/b.go each": {"v1.zip": answer, "v2.zip": zipped(tree{"b.go": solution})},
		"limit of 2 archives deep":              {"a.zip": zipped(tree{"b.zip": zipped(tree{"c.zip": answer})})},
		"limit of 50 archives":                  many,
		"cannot read a.zip":                     {"a.zip": "half a download"},
		"leads outside":                         {"a.zip": zipped(tree{"../a.go": rival})},
		"and nor does a.zip":                    {"a.zip": zipped(tree{"me.jpg": ""})},
		"README.md is not Go source":            {"README.md": brief},
		"fix.patch is a patch":                  {"fix.patch": "", "README.md": brief},
	} {
		assert.Contains(t, refusalOf(t, files.folder(t)).Message, want)
	}
}

func TestPartsOfAnArchive(t *testing.T) {
	files := tree{
		"in/ann.go": rival, "in/ann/pool.go": solution, "in/bo.zip": contents(t, tree{"b.go": rival}.zip(t)),
		"in/cy.md": fenced("go", rival), "in/di/a.go": rival, "in/di/b.go": solution,
	}
	for _, path := range []string{files.zip(t), files.tgz(t)} {
		members, err := Members(path)
		require.NoError(t, err)
		assert.Len(t, members, len(files))
		graded := map[string]string{"ann.go": "ann.go", "ann": "pool.go", "bo.zip": "b.go", "cy.md": "cy.md"}
		for part, want := range graded {
			assert.Equal(t, []string{want}, names(sourceOf(t, filepath.Join(path, "in", part))))
		}
		assert.Contains(t, refusalOf(t, filepath.Join(path, "in", "di")).Message, "a.go and b.go each declare")
		assert.Contains(t, refusalOf(t, filepath.Join(path, "in", "an")).Message, "holds no file in or named in/an")
	}
}

func TestAFormIsKnownByItsBytes(t *testing.T) {
	files := tree{"pool.go": rival}
	for _, data := range []string{rival, fenced("", rival), contents(t, files.zip(t)), contents(t, files.tgz(t))} {
		source, err := Receive(t.Context(), "stdin", []byte(data), pool)
		require.NoError(t, err)
		assert.Equal(t, sum(rival), source.Hash)
	}
}

func TestCodeInFences(t *testing.T) {
	indented := func(prefix, text string) string {
		return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
	}
	const test = "package pool\n\nimport \"testing\"\n\nfunc TestRun(t *testing.T) {}\n"
	for name, page := range map[string]string{
		"plain":                "Hi,\n\nhere it is:\n" + fenced("go", rival) + "Thanks",
		"crlf and bom":         "\uFEFF" + strings.ReplaceAll(fenced("Go", rival), "\n", "\r\n"),
		"tildes":               "~~~golang\n" + rival + "~~~",
		"never closed":         "```go\n" + strings.TrimSpace(rival),
		"wrong language":       fenced("text", rival),
		"in a list":            "1. The code:\n\n" + indented("   ", fenced("go", rival)),
		"in a reply":           indented("> ", fenced("go", rival)),
		"folded":               "<details>\n<summary>Code</summary>\n" + fenced("go", rival) + "</details>\n",
		"prose like Go":        "package attached\n\nSee below.\n" + fenced("go", rival),
		"on a list's marker":   "- " + strings.TrimPrefix(indented("  ", fenced("go", rival)), "  "),
		"indented far":         indented("\t\t", fenced("go", rival)),
		"from a mail program":  fenced("go", strings.ReplaceAll(rival, "{ ", "{\u00a0")),
		"after a longer fence": "````md\n" + fenced("go", solution) + "````\n" + fenced("go", rival),
		"twice":                fenced("go", rival) + fenced("go", rival),
		"among others": fenced("go", "func Run() int\n") + fenced("go", pristine) + fenced("go", rival) +
			fenced("go", "n := Run()\n") + fenced("go", "func ExampleRun() { fmt.Println(Run()) }\n") +
			fenced("sh", "go test\n") + fenced("", "ok  pool 0.1s\n") + fenced("go", test) + fenced("go", demo),
	} {
		for _, file := range []string{"answer.md", "answer.txt"} {
			assert.Equal(t, sum(rival), sourceOf(t, saved(t, file, page)).Hash, name)
		}
	}

	holdsFence := rival + "\nconst doc = `\n~~~go\n" + solution + "~~~\n`\n"
	assert.Equal(t, sum(holdsFence), sourceOf(t, saved(t, "a.txt", holdsFence)).Hash)
}

func TestFencesKeepThePagesLineNumbers(t *testing.T) {
	page := "# Pool\n" + fenced("go", "package pool\n") + "Then\n" + fenced("go", "func helper() int { return 1 }\n") +
		fenced("go", "func unused() {}\n") + fenced("go", "func Run() int { return helper() }\n")
	lines := strings.Split(sourceOf(t, saved(t, "a.md", page)).Files[0].Text, "\n")
	var kept []string
	for i, line := range lines {
		if line != "" {
			kept = append(kept, line)
			assert.Equal(t, strings.Split(page, "\n")[i], line)
		}
	}
	assert.Len(t, kept, 3)

	noClause := sourceOf(t, saved(t, "a.md", "Hi\n"+fenced("go", "func Run() {}\n")))
	assert.Equal(t, "\npackage solution\nfunc Run() {}\n", noClause.Files[0].Text)
	two := sourceOf(t, saved(t, "a.md", fenced("go", solution)+fenced("go", helper)))
	assert.Equal(t, []string{"a.md", "a.md#2"}, names(two))
	broken := refusalOf(t, saved(t, "a.md", "Hi\n\n"+fenced("go", "package pool\nfunc Run( {}\n")))
	assert.Contains(t, broken.Message, "a.md:5: syntax error")
}

func TestMailsEncodingIsNotBlamedOnTheAuthor(t *testing.T) {
	part := func(encoding, body string) string {
		return "Subject: pool\r\nContent-Transfer-Encoding: " + encoding + "\r\n\r\n" + body
	}
	for _, mail := range []string{
		part("quoted-printable", fenced("go", "package pool\nfunc Run() { a :=3D 1 }\n")),
		part("BASE64", "cGFja2FnZSBwb29s\r\n"),
	} {
		assert.Contains(t, refusalOf(t, saved(t, "a.eml", mail)).Message, "a.eml is a mail message, still encoded")
	}
	withLogo := part("8bit", fenced("go", solution)) + part("base64", "R0lGODlh\r\n")
	assert.Equal(t, []string{"a.eml"}, names(sourceOf(t, saved(t, "a.eml", withLogo))))
}

func TestRefusalsSayWhatToAskFor(t *testing.T) {
	const patch = "diff --git a/pool.go b/pool.go\n--- a/pool.go\n+++ b/pool.go\n@@ -1 +1 @@\n-a\n+func Run() {}\n"
	importing := func(path string) string { return fmt.Sprintf("package pool\nimport %q\nfunc Run() {}\n", path) }
	page := func(text string) string { return saved(t, "a.md", text) }
	ownModule := tree{"a.go": importing("a.org/ann/sem"), "go.mod": "module a.org/ann\n"}.folder(t)
	for _, c := range []struct{ path, want string }{
		{saved(t, "0001.patch", patch), "ask its author for the whole files"},
		{saved(t, "pool.go", patch), "is a patch"},
		{page(fenced("diff", patch)), "is a patch"},
		{page(fenced("", patch)), "is a patch"},
		{page(patch + " ```go\n func Run() {}\n ```\n"), "is a patch"},
		{page(fenced("go", rival) + fenced("go", solution)), "a.md and a.md#2 each declare Run"},
		{page(fenced("go", rival) + fenced("", "func Run(){}\n")), "2 solutions"},
		{page(fenced("js", "let a\n")), "text with the code in fences"},
		{page(strings.Repeat(fenced("go", "a\n"), 201)), "limit of 200 blocks"},
		{saved(t, "a.go", importing("github.com/sourcegraph/conc")), "ask its author for a version without it"},
		{saved(t, "a.go", importing("example.com/pool/sem")), "ask its author to move"},
		{ownModule, "ask its author to move"},
		{"https://example.com/ann/pool.git", "clone it first"},
	} {
		refusal := refusalOf(t, c.path)
		assert.Contains(t, refusal.Message, c.want)

		var toAuthor strings.Builder
		result := report.Result{Verdict: report.Invalid, Message: refusal.Message, Sites: refusal.Sites}
		require.NoError(t, result.WriteFeedback(&toAuthor))
		assert.NotContains(t, toAuthor.String(), "its author", "feedback speaks to the author")
		if strings.HasPrefix(c.want, "ask") {
			assert.Contains(t, toAuthor.String(), "; please ")
		}
	}
}
