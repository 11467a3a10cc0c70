package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/term"
)

const newKataFiles = `  README.md   the brief, which a candidate gets
  stub/       what a candidate starts from
  kata.json   its title, time and rules
  suite/      the scenarios and checks
  testdata/   right and wrong solutions that prove the suite
`

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Start a private kata of your own",
		Long: `Write a small, working kata to DIR, for you to change into your own. DIR must be
new or empty. The kata is named after it, in lower-case letters and digits.
Give the folder's path wherever a command takes KATA.`,
		Example: `  kata new ./ours/gate
  kata check ./ours/gate
  kata handout ./ours/gate take-home`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usagef("name one folder, as in: kata new ./ours/gate")
			}
			kata, err := grader.New(args[0])
			if errors.Is(err, grader.ErrBadFolder) {
				return usageError{err}
			} else if err != nil {
				return err
			}
			out := term.Open()
			out.Printf("Wrote the kata %s to %s:\n\n%s  %-11s the reference solution\n\n",
				kata.Name, plain.Line(args[0]), newKataFiles, kata.Name+".go")
			out.Printf("Change it into your own, and prove it with: kata check %s\n", term.Arg(kata))
			if _, err := grader.Lookup(kata.Name); err == nil {
				warnf("%s is also a built-in kata, so always name yours by its path", kata.Name)
			}
			return nil
		},
	}
}
