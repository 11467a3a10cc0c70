package main

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHelpHasExamplesAndFitsATerminal(t *testing.T) {
	root := rootCommand()
	const names = "list practice hunt stats hint solution reset learn trace review init doctor grade handout"
	for name := range strings.FieldsSeq(names) {
		cmd, _, err := root.Find([]string{name})
		require.NoError(t, err)
		assert.Contains(t, cmd.Example, cmd.CommandPath())
		for line := range strings.SplitSeq(cmd.Long+"\n"+cmd.UsageString(), "\n") {
			assert.LessOrEqual(t, ansi.StringWidth(line), helpWidth, "%s: %s", cmd.Name(), line)
		}
	}
}
