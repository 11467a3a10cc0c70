package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/term"
)

// writeReport prints the results, and does whatever else their format needs.
func writeReport(results []report.Result, format report.Format) error {
	if len(results) == 0 && (format == report.Text || format == report.Gradescope) {
		return nil
	}
	all := report.New(results...)
	if format == report.GitHub {
		for i := range all.Results {
			all.Results[i].Submission = fromRepository(all.Results[i].Submission)
		}
	}
	width := term.ScreenWidth(os.Stdout)
	style := report.Style{Color: width > 0 && os.Getenv("NO_COLOR") == "", Width: width}
	if err := all.Write(os.Stdout, format, style); err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	switch {
	case format == report.GitHub:
		return appendJobSummary(all)
	case format == report.Gradescope && results[0].Verdict == report.Error:
		// Students read the report, and only staff the log.
		warnf("%s", results[0].Message)
	}
	return nil
}

// fromRepository gives a path as an annotation needs it, whichever folder the step runs in.
func fromRepository(path string) string {
	absolute, absErr := filepath.Abs(path)
	relative, relErr := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if cmp.Or(absErr, relErr) != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}

func appendJobSummary(all report.Report) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		err = errors.Join(all.WriteJobSummary(file), file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the job summary that GITHUB_STEP_SUMMARY names: %w", err)
	}
	return nil
}
