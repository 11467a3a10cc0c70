package specimen

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/internal/teaching"
)

// Hunt is a wrong specimen with a patch that mends it.
type Hunt struct {
	teaching.Hunt
	// Name is the specimen's, and gives the bug away. Path is the patch's.
	Name, Path string
	// Fixed is Source with Fix applied.
	Fixed []byte
	// Changed counts the lines that the patch adds or removes.
	Changed int
}

// Hunts lists a kata's hunts, from plain to subtle.
func Hunts(kata catalog.Kata) ([]Hunt, error) {
	files, _ := fs.Glob(kata.Files, catalog.HuntFiles) // the pattern is well formed
	hunts := make([]Hunt, len(files))
	for i, file := range files {
		if err := hunts[i].read(kata, file); err != nil {
			return nil, err
		}
	}
	rank := func(h Hunt) int { return slices.Index(teaching.Subtleties, h.Level) }
	slices.SortFunc(hunts, func(a, b Hunt) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.ID, b.ID)) })
	return hunts, nil
}

func (h *Hunt) read(kata catalog.Kata, file string) error {
	h.Name, h.Path = strings.TrimSuffix(path.Base(file), ".patch"), kata.Path(file)
	h.ID = fmt.Sprintf("%.4x", sha256.Sum256([]byte(kata.Name+"/"+h.Name)))
	wrongFile := "testdata/wrong/" + h.Name + ".go"
	source, err := fs.ReadFile(kata.Files, wrongFile)
	if err != nil {
		return kata.Faultf(file, 0, "there is no %s for it to mend; name it after a wrong specimen", wrongFile)
	}
	wrong := Specimen{Path: kata.Path(wrongFile), Source: source}
	if h.Breaks, _ = wrong.label("Breaks"); kata.RuleIndex(h.Breaks) < 0 {
		return wrong.Faultf("Breaks", `it needs a line "// Breaks: RULE" that names a rule of this kata`)
	}
	patch, err := fs.ReadFile(kata.Files, file)
	if err != nil {
		return err
	}
	patched, header, err := gitdiff.Parse(bytes.NewReader(patch))
	if err != nil {
		return kata.Faultf(file, 0, "it is not a unified diff (%v); make it again with diff -u", err)
	} else if len(patched) != 1 {
		return kata.Faultf(file, 0, "it must hold a diff -u of one file, %s, but has %d", wrongFile, len(patched))
	}
	if err := h.readHeader(kata, file, header); err != nil {
		return err
	}
	var fixed bytes.Buffer
	if err := gitdiff.Apply(&fixed, bytes.NewReader(source), patched[0]); err != nil {
		return kata.Faultf(file, 0, "it does not apply to %s (%v); make it again with diff -u", wrongFile, err)
	}
	for _, fragment := range patched[0].TextFragments {
		h.Changed += int(fragment.LinesAdded + fragment.LinesDeleted)
	}

	if h.Source, err = withoutComments(source); err != nil {
		return kata.Faultf(wrongFile, 0, "it is not Go: %v", err)
	}
	if h.Fixed, err = withoutComments(fixed.Bytes()); err != nil {
		return kata.Faultf(file, 0, "the patched file is not Go: %v", err)
	}
	// The diff is made afresh, so that its lines are those of the file that a learner sees.
	name := kata.SolutionFile()
	_, h.Fix, _ = strings.Cut(string(diff.Diff("a/"+name, h.Source, "b/"+name, h.Fixed)), "\n")
	return nil
}

func (h *Hunt) readHeader(kata catalog.Kata, file, header string) error {
	level, line := findLine(header, "Level")
	if h.Level = teaching.Subtlety(level); !slices.Contains(teaching.Subtleties, h.Level) {
		return kata.Faultf(file, line, `it needs a line "Level: LEVEL" above the diff, with one of %q`,
			teaching.Subtleties)
	}
	if h.Why, line = findLine(header, "Why"); h.Why == "" {
		return kata.Faultf(file, line, `it needs a line "Why: ..." above the diff, on the bug and the fix`)
	}
	mistake, line := findLine(header, "Mistake")
	if mistake != "" && !slices.Contains(teaching.Mistakes, teaching.Mistake(mistake)) {
		return kata.Faultf(file, line, "%q is not a kind of mistake; the kinds are %q", mistake, teaching.Mistakes)
	}
	h.Mistake = cmp.Or(teaching.Mistake(mistake), kata.Rules[kata.RuleIndex(h.Breaks)].Mistake)
	return nil
}

// withoutComments takes a comment's own line away too, since a gap would show where something had been said.
func withoutComments(source []byte) ([]byte, error) {
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, "", source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	const hole = "\x00" // Go source cannot hold one
	marked := string(source)
	for _, group := range slices.Backward(tree.Comments) {
		marked = marked[:fset.Position(group.Pos()).Offset] + hole + marked[fset.Position(group.End()).Offset:]
	}
	var bare []byte
	for line := range strings.Lines(marked) {
		if rest := strings.ReplaceAll(line, hole, " "); rest == line || strings.TrimSpace(rest) != "" {
			bare = append(bare, rest...)
		}
	}
	return format.Source(bare)
}
