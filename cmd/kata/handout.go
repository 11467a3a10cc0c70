package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/term"
)

func handoutCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "handout KATA DIR",
		Short: "Write a kata out as a module to send to a candidate",
		Long: `Write a kata to DIR as a Go module of its own: the brief, the stub, one example
test and a go.mod. It holds no suite, hint, lesson or solution. DIR must be new
or empty.`,
		Example: `  kata handout pool take-home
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
			names, err := workspace.Handout(args[1], kata)
			if errors.Is(err, workspace.ErrNotEmpty) {
				return usageError{err}
			} else if err != nil {
				return err
			}
			out := term.Open()
			out.Printf("Wrote %s to %s: %s.\n", kata.Name, plain.Line(args[1]), plain.Line(strings.Join(names, ", ")))
			out.Printf("Allow about %d minutes. Grade what comes back with: kata grade %s PATH\n",
				int(kata.Time.Minutes()), term.Arg(kata))
			return nil
		},
	}
}
