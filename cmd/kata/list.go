package main

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/term"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show the katas, your progress and what to do next",
		Long: `Show the katas by topic, in learning order, with each one's level, your state,
your best time with and without aid, the cards due and the rules that you most
often miss.

The private katas under $INFLIGHT_KATAS come after the built-in ones.`,
		Example: `  kata list
  kata list --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		session, err := openSessionAnywhere()
		if err != nil {
			return err
		}
		all, err := session.Overview(availableKatas(), time.Now())
		if err != nil {
			return err
		}
		if warnOf(all.Faults); asJSON() {
			return term.Open().OverviewJSON(all)
		}
		term.Open().Overview(all)
		return nil
	}
	return cmd
}
