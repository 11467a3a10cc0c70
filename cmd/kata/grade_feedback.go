package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/batch"
	"example.com/inflight/internal/english"
)

// makeFeedbackDir runs before the grading, so that a bad folder costs no wait. inputs are the paths being graded.
func makeFeedbackDir(dir string, inputs []string) error {
	existing := dir
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	for _, input := range inputs {
		if batch.Within(input, existing) {
			return usagef("--feedback %q lies in %q, which is being graded; name a folder outside it", dir, input)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return usagef("--feedback needs a folder to write in: %v", err)
	}
	return nil
}

func writeFeedback(dir string, results []report.Result) error {
	for i, name := range feedbackNames(results) {
		var page bytes.Buffer
		err := results[i].WriteFeedback(&page)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), page.Bytes(), 0o666)
		}
		if err != nil {
			return fmt.Errorf("cannot write the feedback: %w", err)
		}
		if results[i].Verdict == report.Error {
			warnf("%s says only that the code could not be judged; grade it again before you send that", name)
		}
	}
	warnf("wrote %s of feedback to %s", english.Count(len(results), "page"), dir)
	return nil
}

// feedbackNames names each page for its submission, as in ann.zip.html, or for its whole
// path where several share a name. They differ by more than case, which some systems ignore.
func feedbackNames(results []report.Result) (names []string) {
	sharing, taken := map[string]int{}, map[string]bool{}
	for _, result := range results {
		sharing[strings.ToLower(filepath.Base(result.Submission))]++
	}
	for _, result := range results {
		label := filepath.Base(result.Submission)
		if sharing[strings.ToLower(label)] > 1 {
			label = result.Submission
		}
		stem := fileStem(label)
		name := stem + ".html"
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d.html", stem, n)
		}
		names, taken[strings.ToLower(name)] = append(names, name), true
	}
	return names
}

// fileStem keeps the end of a path, in characters that any file system takes.
func fileStem(path string) string {
	const mostBytes = 200
	stem := strings.Map(func(c rune) rune {
		if unicode.In(c, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" .-", c) {
			return c
		}
		return '_'
	}, path)
	stem = strings.ToValidUTF8(stem[max(0, len(stem)-mostBytes):], "")
	return cmp.Or(strings.Trim(stem, " ._-"), "submission")
}
