package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []string
}

// choiceFlag adds such a flag, with its completion. What value holds now is the default.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed []T) {
	c := choice[T]{value: value}
	for _, word := range allowed {
		c.words = append(c.words, string(word))
	}
	cmd.Flags().Var(c, name, usage)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words, cobra.ShellCompDirectiveNoFileComp))
}

func (c choice[T]) String() string { return string(*c.value) }

func (choice[T]) Type() string { return "string" }

func (c choice[T]) Set(word string) error {
	if last := len(c.words) - 1; !slices.Contains(c.words, word) {
		return fmt.Errorf("the choices are %s and %s", strings.Join(c.words[:last], ", "), c.words[last])
	}
	*c.value = T(word)
	return nil
}

// jsonFlag adds --format, and returns what tells whether JSON was asked for.
func jsonFlag(cmd *cobra.Command) (wanted func() bool) {
	format := "text"
	choiceFlag(cmd, &format, "format", "the `FORMAT`: text or json", []string{"text", "json"})
	return func() bool { return format == "json" }
}
