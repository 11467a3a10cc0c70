package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/workspace"
	"example.com/inflight/internal/term"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Make a workspace to practise in",
		Long: `Make DIR a workspace: a Go module with every kata's brief, stub and example
test. It never overwrites, so running it again only adds the files that are
missing. The private katas under $INFLIGHT_KATAS are included.`,
		Example: "  kata init ~/katas",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usagef("name one folder for the workspace, as in: kata init ~/katas")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return initWorkspace(args[0]) },
	}
}

func initWorkspace(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return usagef("%s is a file; name a folder for the workspace", dir)
	}
	created, err := workspace.Init(dir, availableKatas())
	if err != nil {
		return fmt.Errorf("cannot make the workspace: %w", err)
	}
	out, name := term.Open(), plain.Line(dir)
	if len(created.Kept) == 0 {
		out.Printf("Made a workspace in %s.\n", name)
	} else {
		out.Printf("Added %s to %s, and left %s unchanged.\n",
			english.Count(len(created.Written), "file"), name, english.Count(len(created.Kept), "existing file"))
	}
	if created.OwnModule {
		out.Printf("It has a go.mod of its own. For your editor to find the libraries that\n" +
			"solutions may use: go get golang.org/x/sync golang.org/x/time\n")
	}
	out.Printf("\nIn that folder:\n" +
		"  kata doctor          check this machine\n" +
		"  kata learn pool      read the first lesson\n" +
		"  kata practice pool   play a timed round\n")
	return nil
}
