package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/term"
	"example.com/inflight/internal/term/markdown"
)

func solutionCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "solution KATA",
		Short: "Show the reference solution",
		Long: `Show the reference solution. Until you have passed a round of the kata, it asks
first.`,
		Example: `  kata solution pool
  kata solution pool --yes | diff - katas/pool/pool.go`,
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return forKata(cmd, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error {
		session, err := openSessionAnywhere()
		if err != nil {
			return err
		}
		unlocked, err := session.ReferenceUnlocked(kata)
		if err != nil {
			return err
		}
		if !yes && !unlocked {
			question := "You have not passed a round of " + kata.Name + " yet. Show the reference anyway?"
			if yes, err = term.Confirm(cmd.Context(), question, false); err != nil {
				return err
			} else if !yes {
				warnf("not shown. Try kata hint %s, or add --yes", term.Arg(kata))
				return exitFailed
			}
		}
		if out := term.Open(); out.Interactive {
			out.Printf("%s\n", markdown.Code(string(kata.Reference())))
			return nil
		}
		_, err = os.Stdout.Write(kata.Reference())
		return err
	})
}
