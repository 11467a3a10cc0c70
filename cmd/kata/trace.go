package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/batch"
	"example.com/inflight/internal/term"
)

type traceFlags struct {
	reference, trust bool
	replay, rule     string
	export           string
	seed             uint64
	thorough         bool
}

func traceCommand() *cobra.Command {
	var flags traceFlags
	cmd := &cobra.Command{
		Use:   "trace KATA [PATH]",
		Short: "Step through a small scenario, or through a failure",
		Long: `Run a small scenario on your code and step through it: the clock, what runs,
what waits and the results so far. Without a terminal it prints every step.

With --rule or --replay, step through a failure instead, line by line and
goroutine by goroutine. --rule grades the code to find it; --replay takes the
token that names it in a report. --export writes that run out for a debugger.

PATH is any that kata grade takes; with none, your own katas/KATA is traced.
The exit code is 1 if the code cannot be run, or breaks a rule in the scenario
(with --rule or --replay, that rule).`,
		Example: `  kata trace pool --reference                 see how it should go
  kata trace pool                             see what your code does
  kata trace pool --rule once                 see how it breaks a rule
  kata trace pool --rule once --export debug  take that run to a debugger`,
	}
	set := cmd.Flags()
	set.BoolVar(&flags.reference, "reference", false, "trace the reference solution, without showing its code")
	set.StringVar(&flags.rule, "rule", "", "find a run that breaks `RULE`, and step through it")
	set.StringVar(&flags.replay, "replay", "", "step through the run that `TOKEN` names")
	set.StringVar(&flags.export, "export", "", "write the run to `DIR` for a debugger, instead of stepping")
	set.Uint64Var(&flags.seed, "seed", grader.DefaultSeed, "with --rule, make random scenarios from seed `N`")
	set.BoolVar(&flags.thorough, "thorough", false, "with --rule, search about 20 times as many schedules")
	set.BoolVar(&flags.trust, "trust", false, "run others' code even where it cannot be isolated")
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("rule", completeRule)
	_ = cmd.MarkFlagDirname("export")
	return forKata(cmd, 1, func(cmd *cobra.Command, kata grader.Kata, paths []string) error {
		if err := flags.check(kata, set.Changed); err != nil {
			return err
		}
		sub, err := traceSubject(cmd.Context(), kata, paths, flags.reference)
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		if path, found := firstForeign([]batch.Entry{{Path: sub.Path}}); found && len(paths) > 0 && !flags.trust {
			if err := requireIsolation(grader.Inspect(ctx), path); err != nil {
				return usageError{err}
			}
		}
		if flags.rule != "" || flags.replay != "" {
			return traceFailure(ctx, kata, sub, flags)
		}
		return traceLesson(ctx, kata, sub)
	})
}

// check refuses flags that contradict each other, or would do nothing.
func (f traceFlags) check(kata grader.Kata, given func(flag string) bool) error {
	failure := given("rule") || given("replay")
	switch rules := ruleNames(kata); {
	case given("rule") && given("replay"):
		return usagef("give --rule or --replay, not both: a token already names its rule")
	case f.reference && failure:
		return usagef("the reference has no failure to step through: leave out --reference")
	case given("export") && !failure:
		return usagef("--export needs a run to write out: add --rule RULE or --replay TOKEN")
	case (given("seed") || given("thorough")) && !given("rule"):
		return usagef("--seed and --thorough shape the search for a failure, so they go only with --rule")
	case given("replay") && f.replay == "":
		return usagef("--replay needs a token: a JSON or HTML report has one for each failure")
	case given("export") && f.export == "":
		return usagef("--export needs the name of a folder")
	case given("rule") && !slices.Contains(rules, f.rule):
		return usagef("%s has no rule %q; its rules are %s", kata.Name, f.rule, strings.Join(rules, ", "))
	}
	return nil
}

func ruleNames(kata grader.Kata) []string {
	var names []string
	for _, rule := range kata.Rules {
		names = append(names, rule.Name)
	}
	return names
}

func completeRule(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var kata grader.Kata
	if len(args) > 0 {
		kata, _ = grader.Resolve(args[0]) // an unknown kata has no rules to offer
	}
	return ruleNames(kata), cobra.ShellCompDirectiveNoFileComp
}

// traceLesson steps through the kata's teaching scenario.
func traceLesson(ctx context.Context, kata grader.Kata, sub grader.Submission) error {
	walk, err := kata.Trace(ctx, sub, traceOptions())
	if err := traceError(ctx, err); err != nil {
		return err
	}
	out, title := term.Open(), kata.Name+": "+sub.Path
	if out.Interactive && len(walk.Timeline.Steps) > 0 {
		if err := term.Trace(ctx, title, walk); err != nil {
			return err
		}
		// The full screen is gone, and the exit code needs its reason.
		out.Printf("%s\n", term.TraceConclusion(walk, out.Width))
	} else {
		out.Printf("%s", term.TraceText(title, walk, out.Width))
	}
	if len(walk.Problems) > 0 {
		return exitFailed
	}
	return nil
}

func traceOptions() grader.Options {
	return grader.Options{Seed: grader.DefaultSeed, Progress: func(message string) { warnf("%s", message) }}
}

// traceError gives an error of the grader the exit code of whoever is at fault.
func traceError(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, grader.ErrInvalid):
		warnf("%v", err)
		return exitFailed
	case errors.Is(err, grader.ErrBadToken), errors.Is(err, grader.ErrFolderTaken):
		return usageError{err}
	case errors.Is(err, grader.ErrStaleToken):
		return usagef("%w\nTo look for the failure in the code as it is now, use --rule RULE in place of --replay.",
			err)
	}
	return err
}

func traceSubject(ctx context.Context, kata grader.Kata, paths []string, reference bool) (grader.Submission, error) {
	var sub grader.Submission
	switch {
	case reference && len(paths) > 0:
		return sub, usagef("give a PATH or --reference, not both")
	case reference:
		return grader.Submission{Path: "reference.go", Source: kata.Reference()}, nil
	case len(paths) > 0:
		if !isPresent(batch.Entry{Path: paths[0]}) {
			return sub, usagef("cannot trace it: %w", noSuchSubmission(paths[0]))
		}
		return batch.Submission(ctx, paths[0])
	}
	w, err := findWorkspace()
	if err != nil {
		return sub, err
	}
	if err := w.AddIfNew(kata); err != nil {
		return sub, err
	}
	sub.Path = w.Shorten(w.KataDir(kata))
	if code, err := w.Snapshot(kata); err == nil && code.IsStub(kata) {
		warnf("your %s is still the stub, so there is nothing to step through.\n"+
			"To see how it should go: kata trace %s --reference", kata.Name, term.Arg(kata))
		return sub, exitFailed
	}
	return sub, nil
}
