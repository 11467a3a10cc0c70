package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
)

// kataRunner is a command's work, once its KATA has been found.
type kataRunner func(cmd *cobra.Command, kata grader.Kata, paths []string) error

// forKata makes cmd take a kata's name, then up to paths more arguments.
func forKata(cmd *cobra.Command, paths int, run kataRunner) *cobra.Command {
	afterKata := cobra.ShellCompDirectiveNoFileComp
	if paths > 0 {
		afterKata = cobra.ShellCompDirectiveDefault
	}
	cmd.ValidArgsFunction = completeKataThen(afterKata)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name a kata, as in: %s pool", cmd.CommandPath())
		}
		if len(args) > 1+paths {
			return fmt.Errorf("%q is one argument too many", args[1+paths])
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kata, err := grader.Lookup(args[0])
		if err != nil {
			return usageError{err}
		}
		return run(cmd, kata, args[1:])
	}
	return cmd
}

// completeKataThen completes a kata's name, and later arguments as rest says.
func completeKataThen(rest cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, rest
		}
		var names []cobra.Completion
		for _, kata := range grader.Katas() {
			if strings.HasPrefix(kata.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(kata.Name, kata.Title))
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
