package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
)

func checkCommand() *cobra.Command {
	var opts grader.CheckOptions
	cmd := &cobra.Command{
		Use:   "check KATA",
		Short: "Prove a kata, and show what its suite misses",
		Long: `Prove a kata: its brief and its suite have the same rules, the reference and the
right specimens pass on several seeds, the stub fails, and each wrong specimen
fails the rule that it names. Then grade small changes to the reference, and
list those that still pass. The output quotes the reference: keep it private.

Exit code: 0 if all holds, whatever survives; 1 if not; 2 for a usage error;
3 if the kata cannot be opened or this machine cannot grade.`,
		Example: `  kata check ./ours/gate
  kata check ./ours/gate --seeds 1 --mutants 0    the quickest check`,
	}
	cmd.Flags().IntVar(&opts.Seeds, "seeds", 3, "how many seeds each right solution must pass on")
	cmd.Flags().IntVar(&opts.Mutants, "mutants", 40, "the most mutants of the reference to grade")
	return forKata(cmd, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error {
		if opts.Seeds < 1 || opts.Mutants < 0 {
			return usagef("--seeds must be at least 1, and --mutants at least 0")
		}
		opts.Progress = func(message string) { fmt.Fprintln(cmd.ErrOrStderr(), plain.Line(message)) }
		proof, err := kata.Check(cmd.Context(), opts)
		if err != nil {
			return err
		}
		if err := proof.Write(cmd.OutOrStdout()); err != nil || proof.Holds() {
			return err
		}
		return exitFailed
	})
}
