package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/term"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check Go, the C compiler and isolation",
		Long: `Check what grading needs, and say how to fix what is missing. The exit code is 1
if you cannot practise here, and 0 if you can, even with a warning. It also
names each private kata under $INFLIGHT_KATAS that cannot be used, and why.`,
		Example:           "  kata doctor",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			machine := grader.Inspect(cmd.Context())
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			findings := slices.Concat(machineFindings(machine), []term.Finding{workspaceFinding()}, kataFindings())
			out, fit := term.Open(), true
			for _, f := range findings {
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
	race := term.Finding{
		Subject: "C compiler", Found: "found, so the race detector works", Problem: machine.RaceProblem,
	}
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

// kataFindings is empty if there are no private katas. A faulty one stops no other, so it is only a warning.
func kataFindings() []term.Finding {
	const subject = "katas"
	katas, problems := grader.Available()
	var usable []string
	for _, kata := range slices.DeleteFunc(katas, func(k grader.Kata) bool { return !k.Private() }) {
		if err := lesson.Check(kata); err != nil {
			problems = append(problems, err)
		} else {
			usable = append(usable, kata.Arg())
		}
	}
	var findings []term.Finding
	if len(usable) > 0 {
		findings = append(findings, term.Finding{Subject: subject, Found: "private: " + strings.Join(usable, ", ")})
	}
	for _, problem := range problems {
		findings = append(findings, term.Finding{Subject: subject, Problem: problem.Error()})
	}
	return findings
}
