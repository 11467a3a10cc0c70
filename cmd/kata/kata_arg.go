package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
)

// kataRunner is a command's work, once its KATA has been found.
type kataRunner func(cmd *cobra.Command, kata grader.Kata, paths []string) error

// forKata makes cmd take a KATA, then up to paths more arguments.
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
		kata, err := resolveKata(args[0])
		if err != nil {
			return err
		}
		return run(cmd, kata, args[1:])
	}
	return cmd
}

// forAnyKata makes cmd take a KATA or none, for which named is nil.
func forAnyKata(cmd *cobra.Command, run func(cmd *cobra.Command, named *grader.Kata) error) *cobra.Command {
	forKata(cmd, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error { return run(cmd, &kata) })
	checkNamed, runNamed := cmd.Args, cmd.RunE
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return checkNamed(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return run(cmd, nil)
		}
		return runNamed(cmd, args)
	}
	return cmd
}

func namedOrAll(named *grader.Kata) []grader.Kata {
	if named == nil {
		return availableKatas()
	}
	return []grader.Kata{*named}
}

// resolveKata finds the kata that a KATA argument means.
func resolveKata(arg string) (grader.Kata, error) {
	kata, err := grader.Resolve(arg)
	if err != nil && !errors.Is(err, grader.ErrBadKata) {
		return kata, usageError{err}
	}
	if clash := kata.Clash(); clash != "" {
		warnf("%s", clash)
	}
	return kata, err
}

// availableKatas lists the katas that are known by name, and warns of any that had to be left out.
func availableKatas() []grader.Kata {
	katas, problems := grader.Available()
	warnOf(problems)
	return katas
}

// completeKataThen completes a kata's name or folder, and later arguments as rest says.
func completeKataThen(rest cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, rest
		}
		if strings.HasPrefix(typed, ".") || strings.Contains(filepath.ToSlash(typed), "/") {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		var names []cobra.Completion
		katas, _ := grader.Available() // a warning would land in the middle of the line being typed
		for _, kata := range katas {
			if strings.HasPrefix(kata.Arg(), typed) {
				names = append(names, cobra.CompletionWithDesc(kata.Arg(), plain.Line(kata.Title)))
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}
