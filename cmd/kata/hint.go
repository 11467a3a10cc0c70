package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/term"
)

func hintCommand() *cobra.Command {
	return forKata(&cobra.Command{
		Use:   "hint KATA",
		Short: "Give a hint on the rule that is failing, or the next of three",
		Long: `Give a hint on the rule that your code breaks now. After that, or if it breaks
none, come a nudge, the approach and an outline. A round counts the hints that
you take during it, and each new round starts again from the nudge.`,
		Example: "  kata hint pool",
	}, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error {
		session, err := openSession()
		if err != nil {
			return err
		}
		hint, err := session.Hint(cmd.Context(), kata)
		if errors.Is(err, practice.ErrInMock) {
			return usageError{err}
		} else if err == nil || len(hint.Given) > 0 {
			term.Open().Hint(kata, hint)
		}
		return err
	})
}
