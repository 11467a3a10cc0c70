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
test. The private katas under $INFLIGHT_KATAS are included.

In an existing workspace it adds what is missing, such as new katas, and
refreshes the briefs and examples that you have not changed. It names those that
you have, and leaves them, as it does all of your code.`,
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
	if len(created.Kept)+len(created.Refreshed) == 0 {
		out.Printf("Made a workspace in %s.\n", name)
	} else {
		out.Printf("Added %s to %s, and left %s unchanged.\n",
			english.Count(len(created.Written), "file"), name, english.Count(len(created.Kept), "existing file"))
	}
	if len(created.Refreshed) > 0 {
		out.Printf("Refreshed the briefs and examples that you had not changed: %s.\n",
			english.Count(len(created.Refreshed), "file"))
	}
	if len(created.Changed) > 0 {
		out.Printf("You have changed these, so they stay. To renew one, move it away and run again:\n")
	}
	for _, file := range created.Changed {
		out.Printf("  %s\n", plain.Line(file))
	}
	if created.OwnModule {
		out.Printf("It has a go.mod of its own. For your editor to find the libraries that\n" +
			"solutions may use: go get golang.org/x/sync golang.org/x/time\n")
	}
	out.Printf("\nIn that folder:\n" +
		"  kata doctor          check this machine\n" +
		"  kata learn basics    read the primer, if you are new to goroutines\n" +
		"  kata list            see the katas, and what to do next\n" +
		"  kata practice        play a timed round, beginning with a warm-up\n")
	return nil
}
