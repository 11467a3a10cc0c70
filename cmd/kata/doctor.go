package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/term"
)

func doctorCommand() *cobra.Command {
	var warm bool
	cmd := &cobra.Command{
		Use:   "doctor [--warm [KATA...]]",
		Short: "Check Go, the C compiler and isolation",
		Long: `Check what grading needs, and say how to fix what is missing. The exit code is 1
if you cannot practise here, and 0 if you can, even with a warning. It also
names each private kata under $INFLIGHT_KATAS that cannot be used, and why.

With --warm it then fetches and builds all that grading could need, for each
KATA, or else for every kata that is known by name. Grading then works with no
network and an empty module cache. The exit code is 1 if any cannot be built.`,
		Example: `  kata doctor
  kata doctor --warm               before going offline, or in an image's build
  kata doctor --warm ./ours/gate   the same for one private kata`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 && !warm {
				return fmt.Errorf("%q is one argument too many: a kata is named only with --warm", args[0])
			}
			return nil
		},
		ValidArgsFunction: completeKataThen(cobra.ShellCompDirectiveDefault),
		RunE: func(cmd *cobra.Command, args []string) error {
			katas, err := katasToWarm(args)
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			machine := grader.Inspect(ctx)
			if err := ctx.Err(); err != nil {
				return err
			}
			fit := show(slices.Concat(machineFindings(machine), []term.Finding{workspaceFinding()}, kataFindings()))
			if warm && machine.GoProblem == "" {
				findings := warmFindings(ctx, katas)
				if err := ctx.Err(); err != nil {
					return err
				}
				fit = show(findings) && fit
			}
			if !fit {
				return exitFailed
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&warm, "warm", false, "fetch and build everything, so that grading needs no network")
	return cmd
}

// show prints findings, and reports whether none of them blocks.
func show(findings []term.Finding) bool {
	out := term.Open()
	for _, f := range findings {
		out.Finding(f)
	}
	return !slices.ContainsFunc(findings, term.Finding.Blocks)
}

func katasToWarm(args []string) ([]grader.Kata, error) {
	if len(args) == 0 {
		all, _ := grader.Available() // kataFindings names those that are left out
		return all, nil
	}
	var named []grader.Kata
	for _, arg := range args {
		kata, err := resolveKata(arg)
		if err != nil {
			return nil, err
		}
		named = append(named, kata)
	}
	return named, nil
}

// warmFindings goes on past a fault in one kata, but not past one in the machine, which would only come again.
func warmFindings(ctx context.Context, katas []grader.Kata) (findings []term.Finding) {
	const subject = "cache"
	var ready []string
	for _, kata := range katas {
		err := kata.Warm(ctx, func(message string) { warnf("%s", message) })
		if err == nil {
			ready = append(ready, kata.Arg())
			continue
		}
		findings = append(findings, term.Finding{Subject: subject, Problem: err.Error(), Essential: true})
		if !errors.Is(err, grader.ErrBadKata) {
			break
		}
	}
	if len(ready) > 0 {
		found := "ready offline: " + strings.Join(ready, ", ")
		findings = append(findings, term.Finding{Subject: subject, Found: found})
	}
	return findings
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
		f.Problem = "none here, and grading needs none; to practise, make one with: kata init DIR"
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
