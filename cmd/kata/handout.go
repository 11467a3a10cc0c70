package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/teaching"
	"example.com/inflight/internal/term"
)

func handoutCommand() *cobra.Command {
	var huntNumber int
	var autograder bool
	var linuxKata string
	cmd := &cobra.Command{
		Use:   "handout KATA DIR",
		Short: "Write a kata out as a module to send to a candidate",
		Long: `Write a kata to DIR as a Go module of its own: the brief, with how to send a
solution back, the stub, any example tests and a go.mod. It holds no suite,
hint, lesson or solution. DIR must be new or empty.

With --hunt, a solution with one bug takes the place of the stub, as a debugging
or code-review question. The answer is printed, and is not in DIR.

With --gradescope, DIR gets an autograder to upload instead. That does hold the
suite, so it is not for students' eyes.`,
		Example: `  kata handout pool take-home
  kata handout pool review --hunt     the kata's first bug hunt
  kata handout pool review --hunt=5   its fifth; they run from plain to subtle
  kata handout pool upload --gradescope
  kata grade pool returned.zip`,
		ValidArgsFunction: completeKataThen(cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 || args[1] == "" {
				return usageError{errors.New("name a kata and a folder, as in: kata handout pool take-home")}
			}
			kata, err := resolveKata(args[0])
			if err != nil {
				return err
			}
			switch {
			case autograder && cmd.Flags().Changed("hunt"):
				return usagef("give --gradescope or --hunt, not both: one autograder grades a kata's hunts too")
			case autograder:
				return writeAutograder(kata, args[1], linuxKata)
			case linuxKata != "":
				return usagef("--linux-kata goes only with --gradescope")
			}
			var hunt *teaching.Hunt
			var hunts []teaching.Hunt
			if cmd.Flags().Changed("hunt") {
				if hunts, err = huntsUpTo(kata, huntNumber); err != nil {
					return err
				}
				hunt = &hunts[huntNumber-1]
			}
			names, err := workspace.Handout(args[1], kata, hunt)
			if errors.Is(err, workspace.ErrNotEmpty) {
				return usageError{err}
			} else if err != nil {
				return err
			}
			out := term.Open()
			out.Printf("Wrote %s to %s: %s.\n", kata.Name, plain.Line(args[1]), plain.Line(strings.Join(names, ", ")))
			if hunt != nil {
				out.HuntAnswer(kata, hunts, huntNumber)
				return nil
			}
			out.Printf("Allow about %d minutes. Grade what comes back with: kata grade %s PATH\n",
				int(kata.Time.Minutes()), term.Arg(kata))
			return nil
		},
	}
	cmd.Flags().IntVar(&huntNumber, "hunt", 0, "hand out bug hunt `N` in place of the stub")
	cmd.Flags().Lookup("hunt").NoOptDefVal = "1"
	cmd.Flags().BoolVar(&autograder, "gradescope", false, "write an autograder for Gradescope")
	cmd.Flags().StringVar(&linuxKata, "linux-kata", "", "pack `FILE`, a kata command for linux/amd64, and not this one")
	return cmd
}

// huntsUpTo returns a kata's hunts, if one of them has that number.
func huntsUpTo(kata grader.Kata, number int) ([]teaching.Hunt, error) {
	hunts, err := kata.Hunts()
	switch {
	case err != nil:
		return nil, err
	case len(hunts) == 0:
		return nil, usagef("%s has no bug hunts; add one under its testdata/hunts, or leave out --hunt", kata.Name)
	case number < 1 || number > len(hunts):
		return nil, usagef("--hunt must be from 1 to %d for %s, not %d", len(hunts), kata.Name, number)
	}
	return hunts, nil
}
