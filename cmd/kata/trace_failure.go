package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/shell"
	"example.com/inflight/internal/term"
)

// traceFailure steps through the run that --rule or --replay names, or exports it.
func traceFailure(ctx context.Context, kata grader.Kata, sub grader.Submission, flags traceFlags) error {
	out, token := term.Open(), flags.replay
	if flags.rule != "" {
		var err error
		if token, err = findFailure(ctx, kata, sub, flags); token == "" {
			return err
		}
	}
	if flags.export != "" {
		exported, err := kata.Export(ctx, sub, token, flags.export, traceOptions())
		if err := traceError(ctx, err); err != nil {
			return err
		}
		printExport(out, flags.export, token, exported)
		return nil
	}
	walk, err := kata.Replay(ctx, sub, token, traceOptions())
	if err := traceError(ctx, err); err != nil {
		return err
	}
	if err := showReplay(ctx, kata, sub, walk); err != nil {
		return err
	}
	if flags.rule != "" {
		out.Printf("\nTo replay this very run:\n  %s\n",
			shell.Join("kata", "trace", kata.Arg(), shell.Path(sub.Path), "--replay", token))
	}
	if walk.Broke {
		return exitFailed
	}
	return nil
}

// findFailure grades the code and returns the rule's token. If there is none, it says why.
func findFailure(ctx context.Context, kata grader.Kata, sub grader.Submission, flags traceFlags) (string, error) {
	out := term.Open()
	meter := term.NewMeter(os.Stderr, 1, term.ScreenWidth(os.Stderr))
	// Only a rule that decides has its failure shrunk, so a stretch rule needs Strict.
	result := kata.Grade(ctx, sub, grader.Options{
		Seed: flags.seed, Thorough: flags.thorough, Strict: true, Progress: meter.Say, Searched: meter.Searched,
	})
	meter.Close()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case result.Verdict == report.Error:
		return "", errors.New(result.Message)
	case result.Verdict == report.Invalid || result.Untouched:
		warnf("%s", strings.TrimSpace(result.Failures(report.Style{})))
		return "", exitFailed
	}
	check := result.Checks[slices.IndexFunc(result.Checks, func(c report.Check) bool { return c.Rule == flags.rule })]
	switch {
	case check.Status == report.Held:
		runs := english.Count(result.Runs, "run")
		out.Printf("%s holds in all %s, so there is no failure to trace.\n", check.Rule, runs)
		printOtherFailures(out, result)
		return "", nil
	case check.Status == report.Skipped:
		out.Printf("%s was skipped: %s\n", check.Rule, plain.Line(check.Message))
		printOtherFailures(out, result)
		return "", exitCannotJudge
	case check.Replay == "":
		out.Printf("%s is broken, but not in a run that can be replayed: %s\n", check.Rule, plain.Line(check.Message))
		return "", exitFailed
	}
	return check.Replay, nil
}

func printOtherFailures(out term.Console, result report.Result) {
	var rules []string
	for _, check := range result.Checks {
		if check.Status == report.Broken {
			rules = append(rules, check.Rule)
		}
	}
	if len(rules) > 0 {
		out.Printf("The code does break: %s\n", strings.Join(rules, ", "))
	}
}

func showReplay(ctx context.Context, kata grader.Kata, sub grader.Submission, walk grader.Walkthrough) error {
	out, title := term.Open(), kata.Name+": "+sub.Path
	if !out.Interactive || walk.Interleaving == nil || len(walk.Interleaving.Rows) == 0 {
		out.Printf("%s", term.ReplayText(title, walk, out.Width))
		return nil
	}
	if err := term.Replay(ctx, title, walk, walk.Files); err != nil {
		return err
	}
	// The full screen is gone, and the exit code needs its reason.
	out.Printf("%s\n", term.ReplayConclusion(walk, out.Width))
	return nil
}

func printExport(out term.Console, dir, token string, exported grader.Exported) {
	out.Printf(`Wrote run %s to %s.

To run it, the same way every time:
  %s

To debug it, stopping on your own lines:
  %s

Both run the code unconfined, with access to your files and network.
To get Delve: go install github.com/go-delve/delve/cmd/dlv@latest
`, plain.Line(token), plain.Line(dir), shell.Join(exported.Run...), shell.Join(exported.Debug...))
	if exported.Notice != "" {
		out.Printf("\n%s\n", exported.Notice)
	}
}
