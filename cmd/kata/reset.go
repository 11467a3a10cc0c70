package main

import (
	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/term"
)

func resetCommand() *cobra.Command {
	return forKata(&cobra.Command{
		Use:   "reset KATA",
		Short: "Restore the stub, keeping a copy of your code",
		Long: `Copy the Go files of katas/KATA under .kata/saved, then replace them with the
stub and the example test. A round that you had quit is ended, so the next has
its full time.`,
		Example: "  kata reset pool",
	}, 0, func(_ *cobra.Command, kata grader.Kata, _ []string) error {
		session, err := openSession()
		if err != nil {
			return err
		}
		reset, err := session.Reset(kata)
		if !reset.Done {
			return err
		}
		out, w := term.Open(), session.Workspace
		out.Printf("%s is back to the stub.\n", plain.Line(w.Shorten(w.SolutionFile(kata))))
		if reset.SavedTo == "" {
			out.Printf("There was no code of yours to copy.\n")
		} else {
			for _, line := range term.OldCode(reset.Replaced) {
				out.Printf("%s\n", plain.Line(line))
			}
		}
		if reset.EndedRound {
			out.Printf("Your unfinished round is ended; the next one has its full time.\n")
		}
		return err
	})
}
