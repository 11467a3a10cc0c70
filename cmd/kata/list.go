package main

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/term"
)

func listCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show the katas, your progress and what to do next",
		Long: `Show the katas in learning order, with your state, best time, cards due and the
rules that you most often miss. Only rounds count: kata grade records nothing.

The private katas under $INFLIGHT_KATAS come after the built-in ones.`,
		Example: `  kata list
  kata list --format json`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			if format != "text" && format != "json" {
				return usagef("there is no format %q; the formats are text and json", format)
			}
			session, err := openSessionAnywhere()
			if err != nil {
				return err
			}
			all, err := session.Overview(availableKatas(), time.Now())
			if err != nil {
				return err
			}
			warnOf(all.Faults)
			if format == "json" {
				return term.Open().OverviewJSON(all)
			}
			term.Open().Overview(all)
			return nil
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "the `FORMAT`: text or json")
	formats := cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("format", formats)
	return cmd
}
