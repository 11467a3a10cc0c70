package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/host/dump"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/host/rewrite"
	"example.com/inflight/grader/internal/host/signature"
	"example.com/inflight/grader/internal/host/syntax"
	"example.com/inflight/grader/internal/wire"
	"example.com/inflight/grader/report"
)

var (
	column   = regexp.MustCompile(`^(:\d+)?: `)
	position = regexp.MustCompile(`(\./)?` + wire.SourceDir + `/(\d+)\.go`)
)

// explainCompile takes the compiler's words on the files as they were written,
// so that the learner reads nothing of the rewriting.
func (j job) explainCompile(ctx context.Context, failure error, texts []string) error {
	if _, ok := errors.AsType[complaint](failure); !ok {
		return failure
	}
	err := j.compile(ctx, "solution.a", j.solutionPackage(), wire.SourceDir, rewrite.Rename(texts, j.kata.Name))
	said, ok := errors.AsType[complaint](err)
	switch {
	case err == nil:
		return fmt.Errorf("the submission compiles, but the grader's copy of it does not, "+
			"which is a bug in the grader: %w", failure)
	case !ok:
		return err
	}
	var sites []report.Site
	for line := range strings.Lines(string(said)) {
		place, rest, ok := dump.CutLine(strings.TrimPrefix(strings.TrimPrefix(line, "./"), wire.SourceDir+"/"))
		switch last := len(sites) - 1; {
		case ok && place.File < len(j.source.Files):
			note := j.withFileNames(column.ReplaceAllString(rest, ""))
			if note == "syntax error: "+syntax.GenericMethod {
				note = "a method with type parameters needs Go 1.27 or later, and this is " + j.GoVersion()
			}
			sites = append(sites, report.Site{File: j.source.Files[place.File].Name, Line: place.Line, Note: note})
		case last >= 0 && strings.HasPrefix(line, "\t"):
			sites[last].Note += "; " + j.withFileNames(line)
		}
	}
	if len(sites) == 0 {
		if isFullDisk(said) {
			return said
		}
		return &intake.Refusal{Message: "it does not compile: " + j.withFileNames(string(said))}
	}
	return intake.DoesNotCompile(sites)
}

func (j job) withFileNames(text string) string {
	return position.ReplaceAllStringFunc(strings.TrimSpace(text), func(match string) string {
		if i, err := strconv.Atoi(position.FindStringSubmatch(match)[2]); err == nil && i < len(j.source.Files) {
			return j.source.Files[i].Name
		}
		return match
	})
}

// explainAdapter describes a submission that compiles alone, but not against the suite.
func (j job) explainAdapter(failure error) error {
	said, ok := errors.AsType[complaint](failure)
	if !ok || !strings.Contains(string(said), "adapter") {
		return failure
	}
	refusal := &intake.Refusal{Message: "it does not have the kata's signatures"}
	mismatches := signature.Compare(string(j.stub), j.source.Files)
	for _, m := range mismatches {
		refusal.Message += "\n  expected  " + m.Expected + "\n  found     " + m.Found
		if m.Site.Line > 0 {
			refusal.Sites = append(refusal.Sites, m.Site)
		}
	}
	if len(mismatches) == 0 {
		if !j.kata.Private() { // the compiler quotes the adapter
			first, _, _ := strings.Cut(string(said), "\n")
			_, reason, _ := strings.Cut(first, ": ")
			refusal.Message += ": " + reason
		}
		refusal.Message += "\nCompare its declarations with the stub's."
	}
	return refusal
}
