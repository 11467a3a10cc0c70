package main

import (
	"os"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/term"
	"example.com/inflight/internal/term/markdown"
)

func solutionCommand() *cobra.Command {
	var yes, all bool
	cmd := &cobra.Command{
		Use:   "solution KATA",
		Short: "Show the reference solution",
		Long: `Show the reference solution. Until you have passed the kata, it asks first.
With --all, the other right designs follow, each with when to choose it.`,
		Example: `  kata solution pool
  kata solution pool --all | less
  kata solution pool --yes | diff - katas/pool/pool.go`,
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&all, "all", false, "show the other right designs too")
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
			question := "You have not passed " + kata.Name + " yet. Show the reference anyway?"
			if yes, err = term.Confirm(cmd.Context(), question, false); err != nil {
				return err
			} else if !yes {
				warnf("not shown. Try kata hint %s, or add --yes", term.Arg(kata))
				return exitFailed
			}
		}
		if all {
			designs, err := kata.Designs()
			if err == nil {
				term.Open().Designs(kata, designs)
			}
			return err
		}
		if out := term.Open(); out.Interactive {
			out.Printf("%s\n", markdown.Code(string(kata.Reference())))
			return nil
		}
		_, err = os.Stdout.Write(kata.Reference())
		return err
	})
}
