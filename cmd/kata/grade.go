package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/grader/report"
	"example.com/inflight/internal/batch"
	"example.com/inflight/internal/similar"
	"example.com/inflight/internal/term"
)

func gradingCommands() []*cobra.Command { return []*cobra.Command{gradeCommand(), handoutCommand()} }

type gradeFlags struct {
	grader.Options
	format   string
	feedback string
	each     []string
	jobs     int
	trust    bool
}

func gradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade KATA [PATH...]",
		Short: "Judge solutions and explain each verdict",
		Long: `Judge solutions to a kata and explain each verdict.

Each PATH is one submission: a Go file, text with the code in fences, a folder,
a zip, a tar.gz, a git bundle or repository, or - for standard input. With no
PATH, your own katas/KATA is graded, and a pass marks it solved. The report goes
to standard output, and progress to standard error.

The exit code is 0 if all pass, 1 if any fails or is invalid, 2 for a usage
error, 3 if any could not be judged, and 130 after Ctrl-C, which reports those
that finished.`,
		Example: `  kata grade pool                       your own katas/pool
  kata grade pool --strict              stretch rules count too
  kata grade pool --thorough            search further before you trust a pass
  kata grade pool ann.go bo/ cy.zip     three submissions
  kata grade ./ours/gate --each inbox   a private kata, by its folder
  kata grade pool --each inbox --format html > report.html
  kata grade pool --each inbox --feedback to-send`,
		ValidArgsFunction: completeKataThen(cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("feedback") && flags.feedback == "" {
				return usagef("--feedback needs a folder to write in, as in: --feedback to-send")
			}
			return runGrade(cmd.Context(), args, flags)
		},
	}
	var formats []string
	for _, format := range report.Formats() {
		formats = append(formats, string(format))
	}
	set := cmd.Flags()
	set.StringVar(&flags.format, "format", string(report.Text), "`FORMAT` is "+strings.Join(formats, ", "))
	set.StringVar(&flags.feedback, "feedback", "", "write a page to send to each candidate in `DIR`")
	set.BoolVar(&flags.Strict, "strict", false, "let stretch rules decide the verdict too")
	set.BoolVar(&flags.Thorough, "thorough", false, "search about 20 times as many schedules")
	set.Uint64Var(&flags.Seed, "seed", grader.DefaultSeed, "make random scenarios from seed `N`")
	set.StringArrayVar(&flags.each, "each", nil, "grade every entry of `DIR`, a folder or an archive")
	set.IntVar(&flags.jobs, "jobs", runtime.GOMAXPROCS(0), "grade `N` submissions at once")
	set.BoolVar(&flags.StdlibOnly, "stdlib-only", false, "refuse golang.org/x/sync and golang.org/x/time")
	set.BoolVar(&flags.trust, "trust", false, "run others' code even where it cannot be isolated")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usageError{fmt.Errorf("%w; see: %s --help", err, cmd.CommandPath())}
	})
	completeFormat := cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)
	// These fail only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("format", completeFormat)
	_ = cmd.MarkFlagDirname("feedback")
	return cmd
}

func runGrade(ctx context.Context, args []string, flags gradeFlags) error {
	if len(args) == 0 {
		return usageError{errors.New("name the kata to grade, as in: kata grade pool")}
	}
	kata, err := resolveKata(args[0])
	if err != nil {
		return err
	}
	format, err := report.ParseFormat(flags.format)
	if err != nil {
		return usageError{err}
	}
	if flags.jobs < 1 {
		return usageError{fmt.Errorf("--jobs must be at least 1, not %d", flags.jobs)}
	}
	entries, err := findSubmissions(kata, args[1:], flags.each)
	if err != nil {
		return usageError{err}
	}
	if format == report.Gradescope && len(entries) > 1 {
		return usagef("--format gradescope holds one submission, not %d; name one, or use --format csv", len(entries))
	}
	if path, found := firstForeign(entries); found && !flags.trust {
		if err := requireIsolation(grader.Inspect(ctx), path); err != nil {
			return usageError{err}
		}
	}
	if flags.feedback != "" {
		if err := makeFeedbackDir(flags.feedback, slices.Concat(args[1:], flags.each)); err != nil {
			return err
		}
	}

	meter := term.NewMeter(os.Stderr, len(entries), term.ScreenWidth(os.Stderr))
	all := batch.Batch{Kata: kata, Entries: entries, Options: flags.Options, Jobs: flags.jobs}
	results := all.Run(ctx, meter)
	meter.Close()

	// Learners who grade their own work are under no suspicion, and students read what these platforms show.
	others := len(args) > 1 || len(flags.each) > 0
	if others && format != report.Gradescope && format != report.GitHub {
		markSimilar(kata, results)
	}
	err = writeReport(results, format)
	if !others {
		recordOwnPass(kata, results)
	}
	if flags.feedback != "" {
		err = errors.Join(err, writeFeedback(flags.feedback, results))
	}
	if err != nil {
		return err
	}
	if len(results) < len(entries) {
		fmt.Fprintf(os.Stderr, "kata: interrupted with %d of %d graded\n", len(results), len(entries))
		return exitInterrupted
	}
	if code := worstExit(results); code != exitOK {
		return code
	}
	return nil
}

func markSimilar(kata grader.Kata, results []report.Result) {
	stub, published, err := similar.Sources(kata)
	if err != nil {
		warnf("of the kata's solutions, only the reference is compared with the submissions: %v", err)
	}
	similar.Mark(results, stub, published)
}

func worstExit(results []report.Result) exitCode {
	code := exitOK
	for _, result := range results {
		switch result.Verdict {
		case report.Pass:
		case report.Fail, report.Invalid:
			code = max(code, exitFailed)
		default:
			code = max(code, exitCannotJudge)
		}
	}
	return code
}
