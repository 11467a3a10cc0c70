package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/term"
)

func practiceCommand() *cobra.Command {
	var request practice.Request
	var fresh, keep bool
	cmd := &cobra.Command{
		Use:   "practice [KATA]",
		Short: "Play a timed round, graded on every save",
		Long: `Show the brief and a countdown, and grade katas/KATA each time that you save it
in your own editor. A round that you quit resumes with the time that it had
left. With no KATA, it starts the round most worth playing, and says why.

Keys: enter starts the clock; tab switches between the brief, the result and the
hints; f opens the next failure and t steps through it; h gives a hint, g grades
now, p pauses and q quits. Without a terminal it prints plain lines.

The exit code is 0 for a pass in time or a round that you quit, and 1 if time
ran out, or a mock interview's gradings did.`,
		Example: `  kata practice                   whatever is most worth doing next
  kata practice pool              start or resume a round
  kata practice pool --time 90s   a shorter round
  kata practice pool --fresh      start again from the stub
  kata practice --mock            an interview, on a kata drawn for you`,
	}
	set := cmd.Flags()
	set.DurationVar(&request.Limit, "time", 0, "the round's `LENGTH`, such as 90s or 15m (default: the kata's own)")
	set.BoolVar(&fresh, "fresh", false, "start a new round from the stub; your code is first copied under .kata/")
	set.BoolVar(&keep, "keep", false, "keep your code, without being asked")
	set.BoolVar(&request.Strict, "strict", false, "let stretch rules decide the round too")
	set.BoolVar(&request.StdlibOnly, "stdlib-only", false, "refuse golang.org/x/sync and golang.org/x/time")
	set.BoolVar(&request.Mock, "mock", false, "an interview: no hints, no pause, three gradings, then questions")
	cmd.MarkFlagsMutuallyExclusive("fresh", "keep")
	cmd.MarkFlagsMutuallyExclusive("mock", "keep")
	return forAnyKata(cmd, func(cmd *cobra.Command, named *grader.Kata) (err error) {
		if request.Limit, err = checkLength(cmd, request.Limit); err != nil {
			return err
		}
		if request.Mock && named != nil {
			return usagef("a mock interview does not tell you its kata in advance; leave out %s", term.Arg(*named))
		}
		if fresh {
			request.Code = practice.FreshStub
		} else if keep {
			request.Code = practice.KeepCode
		}
		session, err := openSession()
		switch {
		case err != nil:
			return err
		case named != nil:
			return playRound(cmd.Context(), session, *named, request)
		}
		return playUnnamed(cmd.Context(), session, request)
	})
}

func checkLength(cmd *cobra.Command, limit time.Duration) (time.Duration, error) {
	if cmd.Flags().Changed("time") && (limit < practice.ShortestRound || limit > practice.LongestRound) {
		return 0, usagef("--time must be from 1s to 24h, not %v", limit)
	}
	return limit.Round(time.Second), nil
}

// playUnnamed plays a round of the kata that the coach chooses.
func playUnnamed(ctx context.Context, session practice.Session, request practice.Request) error {
	if request.Mock {
		kata, err := session.DrawMock(availableKatas())
		if err != nil {
			return err
		}
		file := session.Workspace.Shorten(session.Workspace.SolutionFile(kata))
		return playRound(ctx, session, kata, request, term.MockNotices(kata, file)...)
	}
	all, err := session.Overview(availableKatas(), time.Now())
	if err != nil {
		return err
	}
	if all.NextRound.Fresh && request.Code == practice.NoPreference {
		request.Code = practice.FreshStub
	}
	return playRound(ctx, session, all.NextRound.Kata, request, term.WhyThisRound(all)...)
}

func playRound(
	ctx context.Context, session practice.Session, kata grader.Kata, request practice.Request, notices ...string,
) error {
	hints, err := lesson.LoadHints(kata)
	if err != nil {
		return err
	}
	plan, err := planWhenReady(ctx, kata, func() (*practice.Plan, error) { return session.Plan(kata, request) })
	if err != nil {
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
		Kata: kata, Hints: hints, Notices: append(notices, term.Notices(kata, opening)...),
		File: session.Workspace.Shorten(session.Workspace.SolutionFile(kata)),
	}
	if out.Notices(material.Notices); err != nil {
		return err
	}
	summary, err := out.Round(ctx, opening.Round, material)
	printSummary(out, session, summary)
	if err == nil && summary.Mock {
		err = out.Questions(ctx, summary, coach.Questions(kata, summary.Round))
	}
	return roundExit(ctx, summary, out.Interactive, err)
}

// planWhenReady plans a round or a hunt, once it is known that the kata can be graded.
func planWhenReady(ctx context.Context, kata grader.Kata, plan func() (*practice.Plan, error)) (*practice.Plan, error) {
	if err := practice.Ready(ctx, kata, func(message string) { warnf("%s", message) }); err != nil {
		return nil, err
	}
	planned, err := plan()
	if errors.Is(err, round.ErrRunning) {
		err = usageError{err}
	}
	return planned, err
}

func printSummary(out term.Console, session practice.Session, summary round.Summary) {
	out.RoundSummary(summary)
	if !summary.Passed() {
		return
	}
	// The advice is a courtesy, so other katas' faults and a history that cannot be read go unmentioned.
	katas, _ := grader.Available()
	if all, err := session.Overview(katas, time.Now()); err == nil {
		out.Say(term.Advise(all).String())
	}
}

// roundExit gives the exit code of a round or a hunt. Err is the screen's.
func roundExit(ctx context.Context, summary round.Summary, attended bool, err error) error {
	if summary.Unrecorded != nil {
		warnf("part of this round was not recorded: %v", summary.Unrecorded)
	}
	switch {
	case err != nil:
		return errors.Join(ctx.Err(), err)
	case summary.Outcome == progress.PassedInTime:
		return nil
	case summary.Outcome == progress.TimedOut || summary.Outcome == progress.PassedInOvertime:
		return exitFailed
	case attended:
		return nil
	}
	return exitCannotJudge
}
