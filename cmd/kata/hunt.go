package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/teaching"
	"example.com/inflight/internal/term"
)

func huntCommand() *cobra.Command {
	var limit time.Duration
	var filter coach.Filter
	cmd := &cobra.Command{
		Use:   "hunt [KATA]",
		Short: "Find and fix the one bug in a solution",
		Long: `Read a solution with one bug, say which rule it breaks, then fix it in your own
editor. It is put in hunts/KATA and graded on every save; your own solution is
never touched. Afterwards you see the failing run and a fix. No hunt repeats
until you have seen them all.

Keys: enter starts the clock; a answers, or shows the failure; s gives up, and
shows the fix; the rest are as in kata practice. Without a terminal it skips the
guess and prints plain lines. The exit codes are those of kata practice.`,
		Example: `  kata hunt                  the next hunt, or the one that you left
  kata hunt pool             one of this kata's
  kata hunt --mistake leak   one that treats a weak spot from kata stats`,
	}
	cmd.Flags().DurationVar(&limit, "time", 0, "the hunt's `LENGTH`, such as 90s or 10m (default 5m)")
	choiceFlag(cmd, &filter.Level, "level", "only a bug of this `LEVEL`: plain, tricky or subtle", teaching.Subtleties)
	choiceFlag(cmd, &filter.Mistake, "mistake", "only a bug of this `KIND`, as kata stats names it", teaching.Mistakes)
	return forAnyKata(cmd, func(cmd *cobra.Command, named *grader.Kata) (err error) {
		if limit, err = checkLength(cmd, limit); err != nil {
			return err
		}
		session, err := openSession()
		if err != nil {
			return err
		}
		hunt, err := chooseHunt(session, named, filter)
		if err != nil {
			return err
		}
		return playHunt(cmd.Context(), session, hunt, limit)
	})
}

func chooseHunt(session practice.Session, named *grader.Kata, filter coach.Filter) (coach.Hunt, error) {
	learner, err := session.Learner(namedOrAll(named))
	if err != nil {
		return coach.Hunt{}, err
	}
	all, faults := learner.Hunts()
	if named != nil && len(faults) > 0 {
		return coach.Hunt{}, errors.Join(faults...)
	}
	warnOf(faults)
	hunts := filter.Of(all)
	switch {
	case len(all) == 0 && named != nil:
		term.Open().Printf("%s has no bug hunts. For another kata's: kata hunt\n", named.Name)
		return coach.Hunt{}, exitOK
	case len(hunts) == 0:
		return coach.Hunt{}, usagef("no hunt fits all of that; leave out the kata, --level or --mistake")
	}
	return learner.NextHunt(hunts), nil
}

func playHunt(ctx context.Context, session practice.Session, hunt coach.Hunt, limit time.Duration) error {
	plan, err := planWhenReady(ctx, hunt.Kata, func() (*practice.Plan, error) { return session.PlanHunt(hunt, limit) })
	if err != nil {
		return err
	}
	defer plan.Close()
	out, w := term.Open(), session.Workspace.Hunts()
	opening, err := plan.Start()
	material := term.Material{
		Kata: hunt.Kata, Hunt: &hunt.Hunt, Notices: term.HuntNotices(opening),
		File: w.Shorten(w.SolutionFile(hunt.Kata)),
	}
	if out.Notices(material.Notices); err != nil {
		return err
	}
	summary, err := out.Round(ctx, opening.Round, material)
	out.HuntSummary(summary, hunt.Hunt)
	return roundExit(ctx, summary, out.Interactive, err)
}
