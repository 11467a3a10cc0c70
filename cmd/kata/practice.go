package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/term"
)

func practiceCommand() *cobra.Command {
	var limit time.Duration
	var fresh, keep bool
	cmd := &cobra.Command{
		Use:   "practice KATA",
		Short: "Play a timed round, graded on every save",
		Long: `Show the brief and a countdown, and grade katas/KATA each time that you save it
in your own editor. A round that you quit resumes with the time that it had
left.

Keys: tab switches between the brief, the result and the hints; h gives a hint,
g grades now, p pauses and q quits. Without a terminal it prints plain lines.

The exit code is 0 for a pass in time or a round that you quit, and 1 if time
ran out.`,
		Example: `  kata practice pool              start or resume a round
  kata practice pool --time 90s   a shorter round
  kata practice pool --fresh      start again from the stub`,
	}
	set := cmd.Flags()
	set.DurationVar(&limit, "time", 0, "the round's `LENGTH`, such as 90s or 15m (default: the kata's own)")
	set.BoolVar(&fresh, "fresh", false, "start a new round from the stub; your code is first copied under .kata/")
	set.BoolVar(&keep, "keep", false, "keep your code, without being asked")
	cmd.MarkFlagsMutuallyExclusive("fresh", "keep")
	return forKata(cmd, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error {
		if set.Changed("time") && (limit < practice.ShortestRound || limit > practice.LongestRound) {
			return usagef("--time must be from 1s to 24h, not %v", limit)
		}
		request := practice.Request{Limit: limit.Round(time.Second)}
		if fresh {
			request.Code = practice.FreshStub
		} else if keep {
			request.Code = practice.KeepCode
		}
		session, err := openSession()
		if err != nil {
			return err
		}
		return playRound(cmd.Context(), session, kata, request)
	})
}

func playRound(ctx context.Context, session practice.Session, kata grader.Kata, request practice.Request) error {
	hints, err := lesson.LoadHints(kata)
	if err != nil {
		return err
	}
	if err := practice.Ready(ctx, kata, func(message string) { warnf("%s", message) }); err != nil {
		return err
	}
	plan, err := session.Plan(kata, request)
	if errors.Is(err, round.ErrRunning) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	defer plan.Close()
	out := term.Open()
	if plan.OfferStub && out.Interactive {
		question := "You have solved " + kata.Name + " before. Start from a fresh stub?\n" +
			"Your code is first copied under .kata/saved."
		if plan.Fresh, err = term.Confirm(ctx, question, true); err != nil {
			return err
		}
	}
	opening, err := plan.Start()
	material := term.Material{
		Kata: kata, Hints: hints, Notices: term.Notices(kata, opening),
		File: session.Workspace.Shorten(session.Workspace.SolutionFile(kata)),
	}
	if len(material.Notices) > 0 {
		out.Printf("%s\n\n", plain.Text(strings.Join(material.Notices, "\n")))
	}
	if err != nil {
		return err
	}
	summary, err := out.Round(ctx, opening.Round, material)
	printSummary(out, session, summary)
	if err != nil {
		return errors.Join(ctx.Err(), err)
	}
	return roundExit(summary, out.Interactive)
}

func printSummary(out term.Console, session practice.Session, summary round.Summary) {
	out.RoundSummary(summary)
	if summary.Unrecorded != nil {
		warnf("part of this round was not recorded: %v", summary.Unrecorded)
	}
	if !summary.Passed() {
		return
	}
	// The advice is a courtesy, so other katas' faults and a history that cannot be read go unmentioned.
	katas, _ := grader.Available()
	if all, err := session.Overview(katas, time.Now()); err == nil {
		out.Printf("%s\n", term.Advise(all))
	}
}

func roundExit(summary round.Summary, attended bool) error {
	switch {
	case summary.Outcome == progress.PassedInTime:
		return nil
	case summary.Outcome != progress.Unfinished:
		return exitFailed
	case attended:
		return nil
	}
	return exitCannotJudge
}
