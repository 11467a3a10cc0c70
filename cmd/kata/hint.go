package main

import (
	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/term"
)

func hintCommand() *cobra.Command {
	return forKata(&cobra.Command{
		Use:   "hint KATA",
		Short: "Give the next of three hints",
		Long: `Give the next hint: a nudge, then the approach, then an outline. A round counts
the hints that you take during it, and each new round starts again from the
nudge.`,
		Example: "  kata hint pool",
	}, 0, func(_ *cobra.Command, kata grader.Kata, _ []string) error {
		session, err := openSession()
		if err != nil {
			return err
		}
		hint, err := session.Hint(kata)
		switch out := term.Open(); {
		case err == nil && len(hint.All) == 0:
			out.Printf("%s has no hints.\n", kata.Name)
		case hint.AllGiven:
			for i := range hint.All {
				out.Markdown(hint.All.Markdown(i))
				out.Printf("\n")
			}
			out.Printf("Those are all the hints. To see the reference: kata solution %s\n", term.Arg(kata))
		case hint.All != nil:
			out.Markdown(hint.All.Markdown(hint.Index))
		}
		return err
	})
}
