package intake

import (
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strings"
)

var (
	patchHeader = regexp.MustCompile(`(?m)^--- .*\n\+\+\+ .*\n@@ `)
	// mailEncoding is the header of a part of a saved mail message whose text cannot be read as it stands.
	mailEncoding = regexp.MustCompile(`(?mi)^Content-Transfer-Encoding: *(quoted-printable|base64)$`)
	// openingFence matches the margin of any quote or list around a fence, its mark and its language.
	openingFence = regexp.MustCompile("(?m)^([ \t>]*(?:(?:[-+*]|\\d+[.)]) +)?)(```+|~~~+)[ \t]*([^\\s`]*)[^`\n]*$")
)

// fromText takes a Go file, or else the code in the fences of a Markdown or text file.
func (r *reader) fromText(name string, data []byte) (choice, error) {
	whole, err := new(loader).parse(name, data)
	if err != nil {
		return choice{}, err
	}
	asGo := choice{files: []*goFile{whole}, standing: whole.standing(r.entry)}
	if len(whole.errs) == 0 || whole.packageName() != "" && isGoName(name) {
		return asGo, nil
	}
	page, _ := Text(data) // it has just been decoded once
	patchAt, fenceAt := patchHeader.FindIndex(page), openingFence.FindIndex(page)
	var files []*goFile
	// The lines of a patch to a README can pass for fences.
	if fenceAt != nil && (patchAt == nil || fenceAt[0] < patchAt[0]) {
		if files, err = r.assemble(whole.Name, fencesOf(string(page))); err != nil {
			return choice{}, err
		}
	}
	parses := func(f *goFile) bool { return len(f.errs) == 0 && f.standing(r.entry) != absent }
	switch {
	case len(files) == 0 && patchAt != nil:
		return choice{}, noCode("%s is %s", whole.Name, aPatch)
	case mailEncoding.Match(page) && !slices.ContainsFunc(files, parses): // its syntax errors are not the author's
		return choice{}, noCode("%s is a mail message, still encoded; save its text or its attachment, and grade that",
			whole.Name)
	case len(files) > 0:
		return r.fromFences(files)
	case !whole.blank && whole.packageName() == "" && !isGoName(name):
		return choice{}, noCode("%s is %s; %s", whole.Name, describe(name), acceptedForms)
	}
	return asGo, nil
}

func (r *reader) fromFences(files []*goFile) (choice, error) {
	page := &folder{files: files}
	if holders := bestHolders([]*folder{page}, r.entry); len(holders) > 0 {
		return r.chooseOnly(holders)
	}
	return choice{files: withoutDemos(files)}, nil
}

// fence is a block of code, and the number of its first line in the page.
type fence struct {
	line      int
	code      string
	hasClause bool    // it begins with a package clause
	file      *goFile // it alone, given a package clause if it has none
}

// fencesOf returns the blocks that are marked as Go, or not marked, or begin as Go does.
// It goes line by line, as a full Markdown parser can be made to spend gigabytes on nested lists.
func fencesOf(page string) (fences []*fence) {
	lines := strings.Split(strings.TrimSuffix(page, "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		opening := openingFence.FindStringSubmatch(lines[i])
		if opening == nil {
			continue
		}
		margin, mark, language := opening[1], opening[2], strings.ToLower(opening[3])
		block := &fence{line: i + 2}
		var code strings.Builder
		for i++; i < len(lines); i++ {
			line := withoutMargin(lines[i], margin)
			if bare := strings.TrimSpace(line); strings.HasPrefix(bare, mark) && strings.Trim(bare, mark[:1]) == "" {
				break
			}
			code.WriteString(line + "\n")
		}
		block.code = strings.ReplaceAll(code.String(), "\u00a0", " ") // mail programs indent with these
		if language == "" || strings.HasPrefix(language, "go") || strings.HasPrefix(block.code, "package ") {
			fences = append(fences, block)
		}
	}
	return fences
}

// withoutMargin takes off as much of a fence's margin as the line has. Spaces stand for a list's marker.
func withoutMargin(line, margin string) string {
	for i := 0; i < len(margin) && line != ""; i++ {
		if line[0] != ' ' && (line[0] != margin[i] || line[0] != '>' && line[0] != '\t') {
			break
		}
		line = line[1:]
	}
	return line
}

// assemble makes Go files of fences. One that has a package clause or imports begins a file. Any other
// joins the file before it if that needs it, so that examples and output are left out.
func (r *reader) assemble(name string, fences []*fence) ([]*goFile, error) {
	if len(fences) > maxGoFiles {
		return nil, refuse("%s holds over the limit of %d blocks of code; send only the solution", name, maxGoFiles)
	}
	var groups [][]*fence
	var spare []*fence // those before the first file
	for _, f := range fences {
		err := f.parse(name)
		switch last := len(groups) - 1; {
		case err != nil:
			return nil, err
		case f.isAside(r.entry):
		case f.hasClause || len(f.file.syntax.Imports) > 0 || f.declares(r.entry) &&
			(last < 0 || slices.ContainsFunc(groups[last], func(f *fence) bool { return f.declares(r.entry) })):
			groups, spare = append(groups, append([]*fence{f}, spare...)), nil
		case last < 0:
			spare = append(spare, f)
		default:
			groups[last] = append(groups[last], f)
		}
	}
	var files []*goFile
	clause := "package solution"
	for _, group := range groups {
		label := name
		if len(files) > 0 {
			label = fmt.Sprintf("%s#%d", name, len(files)+1)
		}
		code := render(neededOf(group, r.entry), clause)
		file, err := r.parse(label, []byte(code))
		if err != nil {
			return nil, err
		}
		file.padding = len(code) - len(strings.TrimLeft(code, "\n"))
		if pkg := file.packageName(); pkg != "" {
			clause = "package " + pkg
		}
		if !slices.ContainsFunc(files, func(f *goFile) bool { return f.code() == file.code() }) {
			files = append(files, file)
		}
	}
	return files, nil
}

func (f *fence) parse(name string) (err error) {
	if f.file, err = new(loader).parse(name, []byte(f.code)); err != nil {
		return err
	}
	if f.hasClause = f.file.packageName() != ""; !f.hasClause {
		f.file, err = new(loader).parse(name, []byte("package p;"+f.code))
	}
	return err
}

func (f *fence) declares(entry string) bool { return f.file.standing(entry) != absent }

// isAside spots tests, a patch, a signature quoted from the brief, and what is not declarations at all.
func (f *fence) isAside(entry string) bool {
	isBare := func(decl ast.Decl) bool {
		fn, ok := decl.(*ast.FuncDecl)
		return ok && fn.Body == nil
	}
	isTesting := func(spec *ast.ImportSpec) bool { return importPath(spec) == "testing" }
	switch {
	case !f.declares(entry) && slices.ContainsFunc(f.file.syntax.Imports, isTesting):
		return true
	case f.hasClause:
		return false
	case len(f.file.errs) > 0:
		return !f.declares(entry) || patchHeader.MatchString(f.code)
	}
	return slices.ContainsFunc(f.file.syntax.Decls, isBare)
}

// neededOf returns a group's first fence, the one with the entry point, and those that they need.
func neededOf(group []*fence, entry string) []*fence {
	chosen := newSelection()
	var spare []*goFile
	for i, f := range group {
		if i == 0 || f.declares(entry) {
			chosen.add(f.file)
		} else {
			spare = append(spare, f.file)
		}
	}
	chosen.addNeeded(spare)
	return slices.DeleteFunc(group, func(f *fence) bool { return !slices.Contains(chosen.files, f.file) })
}

// render leaves each line of code where it is in the page, so that a report's line numbers are the page's.
// Only a fence that came before the file's first is moved, to the end.
func render(fences []*fence, clause string) string {
	var out strings.Builder
	line := 1
	write := func(at int, code string) {
		gap := max(at-line, 0)
		out.WriteString(strings.Repeat("\n", gap) + code)
		line += gap + strings.Count(code, "\n")
	}
	if first := fences[0]; !first.hasClause {
		write(first.line-1, clause+"\n") // in place of the opening fence
	}
	for _, f := range fences {
		write(f.line, f.code)
	}
	return out.String()
}
