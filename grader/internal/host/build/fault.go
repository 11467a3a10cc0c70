package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/host/catalog"
	"example.com/inflight/grader/internal/host/intake"
	"example.com/inflight/grader/internal/wire"
)

var (
	adapterPlace   = regexp.MustCompile(`(?:\./)?` + wire.AdapterDir + `[/\\]0\.go:(\d+)`)
	missingPackage = regexp.MustCompile(`package ([^\s;:]+)`)
)

func doesNotCompile(kata catalog.Kata, file string, line int, said string) error {
	fault := kata.Faultf(file, line, "it does not compile; kata check shows why")
	if fault.Detail = strings.TrimSpace(said); !kata.Private() {
		fault.Problem, fault.Detail = "it does not compile:\n"+fault.Detail, ""
	}
	return fault
}

// explainSuite finds the kata's own line in what the go command said of its suite, if one is to blame.
func (s *Suite) explainSuite(failure error) error {
	place := regexp.MustCompile(`(?m)^\s*(?:\./)?` + kataDir(s.kata) + `/(suite/[^:\n]+\.go):(\d+).*(\n\t.*)*`)
	said := filepath.ToSlash(failure.Error())
	if matches := place.FindAllStringSubmatch(said, -1); matches != nil && !isFullDisk(failure) {
		var lines []string
		for _, match := range matches {
			_, rest, _ := strings.Cut(match[0], match[1])
			lines = append(lines, s.kata.Path(match[1])+rest)
		}
		line, _ := strconv.Atoi(matches[0][2])
		return doesNotCompile(s.kata, matches[0][1], line, strings.Join(lines, "\n"))
	}
	// The go command is given the adapter's imports, and not the adapter, so it knows no line for them.
	if match := missingPackage.FindStringSubmatch(said); match != nil {
		if before, _, ok := strings.Cut(string(s.adapter()), strconv.Quote(match[1])); ok {
			return s.kata.Faultf(catalog.AdapterFile, 1+strings.Count(before, "\n"),
				"there is no package %s; check the spelling", match[1])
		}
	}
	return fmt.Errorf("cannot build the suite: %w", failure)
}

// checkStubFits tells an adapter that no solution could fit from a submission that does not fit it.
func (j job) checkStubFits(ctx context.Context) error {
	source, err := intake.FromBytes(j.kata.SolutionFile(), j.stub, intake.Policy{Entry: j.kata.Entry})
	if err == nil {
		stub := job{Suite: j.Suite, source: source}
		if stub.dir, err = os.MkdirTemp(j.dir, "stub"); err != nil {
			return err
		}
		if _, err = stub.compileSolution(ctx); err == nil {
			err = stub.compileAdapter(ctx)
		}
	}
	if refusal, ok := errors.AsType[*intake.Refusal](err); ok {
		return j.kata.Faultf(j.kata.StubFile(), refusal.Line(), "%s", refusal.Message)
	}
	if match := adapterPlace.FindStringSubmatch(fmt.Sprint(err)); match != nil {
		line, _ := strconv.Atoi(match[1])
		file := strings.ReplaceAll(j.kata.Path(catalog.AdapterFile), "$", "$$")
		said := adapterPlace.ReplaceAllString(err.Error(), file+":$1")
		return doesNotCompile(j.kata, catalog.AdapterFile, line, "against "+j.kata.Path(j.kata.StubFile())+":\n"+said)
	}
	return err
}
