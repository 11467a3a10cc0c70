package intake

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/inflight/grader/internal/host/syntax"
	"example.com/inflight/grader/report"
)

// maxRawBytes leaves room for source within the limit that was saved as UTF-16 with CRLF.
const maxRawBytes = 4 * maxSourceBytes

const maxSites = 10

// goFile is a cleaned file and as much of its syntax as could be parsed.
type goFile struct {
	report.File
	syntax    *ast.File
	positions *token.FileSet
	errs      scanner.ErrorList
	blank     bool                 // nothing but space and comments
	declared  map[declaration]bool // filled on first use
	padding   int                  // the blank lines that stand for the prose above a fence
}

func (f *goFile) code() string { return f.Text[f.padding:] }

// resolved is the file's syntax with each name linked to its declaration in the file. The parser gives that up
// on code that is nested deeply, and then no name is linked.
func (f *goFile) resolved() *ast.File {
	if tree, err := syntax.ParseFile(token.NewFileSet(), f.Name, f.Text, 0); err == nil {
		return tree
	}
	return f.syntax
}

func (f *goFile) site(pos token.Pos, note string) report.Site {
	return report.Site{File: f.Name, Line: f.positions.Position(pos).Line, Note: note}
}

// loader holds all the files of one submission to the limit on source.
type loader struct{ bytes int }

func tooMuchSource() *Refusal {
	return refuse("the source is over the limit of %d MB; send only the solution's Go files", maxSourceBytes>>20)
}

func readCapped(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, maxRawBytes+1))
}

var lineEnd = regexp.MustCompile(`\r+\n|\r`)

// Text turns a file, as an editor saved it, into UTF-8 with no byte order mark and plain line ends.
func Text(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return lineEnd.ReplaceAll(data, []byte("\n")), err
}

func (l *loader) parse(name string, data []byte) (*goFile, error) {
	if len(data) > maxRawBytes {
		return nil, tooMuchSource()
	}
	data, err := Text(data)
	if err != nil {
		return nil, unreadable(name, err)
	}
	if l.bytes += len(data); l.bytes > maxSourceBytes {
		return nil, tooMuchSource()
	}

	file := &goFile{positions: token.NewFileSet()}
	file.Name = strings.ToValidUTF8(name, "\uFFFD")
	file.Text, file.blank = scan(data)
	if !strings.HasSuffix(file.Text, "\n") {
		file.Text += "\n"
	}
	const mode = parser.ParseComments | parser.SkipObjectResolution
	file.syntax, err = syntax.ParseFile(file.positions, file.Name, file.Text, mode)
	file.errs, _ = errors.AsType[scanner.ErrorList](err) // the only error for source in memory
	return file, nil
}

// scan makes plain comments of line directives, which would have the compiler
// and the runtime name lines other than the real ones.
func scan(src []byte) (text string, blank bool) {
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, scanner.ScanComments)
	var out strings.Builder
	copied := 0
	blank = true
	for pos, tok, lit := s.Scan(); tok != token.EOF; pos, tok, lit = s.Scan() {
		if tok != token.COMMENT {
			blank = false
		} else if strings.HasPrefix(lit[2:], "line ") && strings.Contains(lit, ":") {
			word := file.Offset(pos) + 2
			out.Write(src[copied:word])
			out.WriteByte(' ')
			copied = word
		}
	}
	out.Write(src[copied:])
	return out.String(), blank
}

func checkSyntax(files []*goFile) *Refusal {
	var sites []report.Site
	for _, file := range files {
		if file.blank {
			return refuse("%s is empty: it holds no code", file.Name)
		}
		if len(file.errs) == 0 {
			continue
		}
		if file.packageName() == "" {
			if !isGoName(file.Name) {
				return refuse("%s is %s; %s", file.Name, describe(file.Name), acceptedForms)
			}
			if !file.syntax.Package.IsValid() && !packageClause.MatchString(file.Text) {
				return refuse("%s is not Go source: it does not begin with a package clause", file.Name)
			}
		}
		// Later errors in a file mostly follow from the first.
		first := file.errs[0]
		lastLine := strings.Count(file.Text, "\n")
		line := min(first.Pos.Line, lastLine)
		sites = append(sites, report.Site{File: file.Name, Line: line, Note: "syntax error: " + first.Msg})
	}
	if len(sites) == 0 {
		return nil
	}
	return DoesNotCompile(sites)
}

// DoesNotCompile refuses a submission for the errors at sites, of which there is at least one.
func DoesNotCompile(sites []report.Site) *Refusal { return refuseAt("it does not compile", sites) }

var packageClause = regexp.MustCompile(`(?m)^\s*package\b`)

// refuseAt puts the first site in the message too, for formats that show only that.
func refuseAt(outcome string, sites []report.Site) *Refusal {
	first := sites[0]
	return &Refusal{
		Message: fmt.Sprintf("%s: %s:%d: %s", outcome, first.File, first.Line, first.Note),
		Sites:   sites[:min(len(sites), maxSites)],
	}
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func isGoName(name string) bool { return extension(name) == ".go" }

const (
	acceptedForms = "a submission is a Go file, text with the code in fences, a folder, a zip, a tar.gz or a git bundle"
	aPatch        = "a patch, which holds only the changes; ask its author for the whole files"
)

// describe says what a file that is not Go seems to be.
func describe(name string) string {
	switch extension(name) {
	case ".js", ".mjs", ".cjs", ".jsx":
		return "JavaScript, not Go"
	case ".ts", ".tsx":
		return "TypeScript, not Go"
	case ".py":
		return "Python, not Go"
	case ".s":
		return "assembly, not Go"
	case ".patch", ".diff":
		return aPatch
	case ".rar", ".7z", ".xz", ".bz2":
		return "an archive that must be unpacked first"
	}
	return "not Go source"
}
