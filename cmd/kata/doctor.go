package main

import (
	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/term"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check Go, the C compiler and isolation",
		Long: `Check what grading needs, and say how to fix what is missing. The exit code is 1
if you cannot practise here, and 0 if you can, even with a warning.`,
		Example:           "  kata doctor",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			machine := grader.Inspect(cmd.Context())
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			out, fit := term.Open(), true
			for _, f := range append(machineFindings(machine), workspaceFinding()) {
				out.Finding(f)
				fit = fit && !f.Blocks()
			}
			if !fit {
				return exitFailed
			}
			return nil
		},
	}
}

func machineFindings(machine grader.Environment) []term.Finding {
	race := term.Finding{Subject: "C compiler", Found: "found, so the race detector works", Problem: machine.RaceProblem}
	if machine.GoProblem != "" && race.Problem == "" {
		race.Problem = "cannot be checked without Go"
	}
	return []term.Finding{
		{Subject: "Go", Found: machine.GoVersion, Problem: machine.GoProblem, Essential: true},
		race,
		{Subject: "isolation", Found: string(machine.Isolation), Problem: machine.IsolationProblem},
	}
}

func workspaceFinding() term.Finding {
	f := term.Finding{Subject: "workspace"}
	switch session, err := openSessionAnywhere(); {
	case err != nil:
		f.Problem, f.Essential = err.Error(), true
	case !session.InWorkspace():
		f.Problem = errNoWorkspace.Error()
	default:
		f.Found = session.Workspace.Root
	}
	return f
}
