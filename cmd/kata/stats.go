package main

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/term"
)

func statsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show your progress over time, and the mistakes that you repeat",
		Long: `Show what you did each week, how your times have changed, and the kinds of
mistake that you repeat across katas, each with the lesson, cards and hunts that
treat it. The kinds come from the rules that your rounds broke, and from how
each failure was found.`,
		Example: `  kata stats
  kata stats --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		session, err := openSessionAnywhere()
		if err != nil {
			return err
		}
		stats, err := session.Stats(availableKatas(), time.Now())
		if err != nil {
			return err
		}
		if warnOf(stats.Faults); asJSON() {
			return term.Open().StatsJSON(stats)
		}
		term.Open().Stats(stats)
		return nil
	}
	return cmd
}
