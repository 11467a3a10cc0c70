package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/term"
)

func learnCommand() *cobra.Command {
	cmd := forKata(&cobra.Command{
		Use:   "learn KATA",
		Short: "Read a kata's lesson, or the primer",
		Long: `Page through a kata's lesson. Answers stay hidden until you press a. Reaching
the end marks the lesson finished, and its cards join kata review. In place of
a kata, basics is a primer on goroutines, channels, select, locks and context.

Piped, it prints the whole lesson with its answers, and marks nothing.`,
		Example: `  kata learn basics
  kata learn pool
  kata learn pool | less`,
	}, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error { return learnKata(cmd.Context(), kata) })
	runKata, completeKata := cmd.RunE, cmd.ValidArgsFunction
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if args[0] == lesson.PrimerName {
			return learnPrimer(cmd.Context())
		}
		return runKata(cmd, args)
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		names, directive := completeKata(cmd, args, typed)
		if len(args) == 0 && strings.HasPrefix(lesson.PrimerName, typed) {
			names = append(names, cobra.CompletionWithDesc(lesson.PrimerName, "The primer"))
		}
		return names, directive
	}
	return cmd
}

func learnKata(ctx context.Context, kata grader.Kata) error {
	doc, err := lesson.Load(kata)
	if err != nil {
		return err
	}
	arg := term.Arg(kata)
	if len(doc.Sections) == 0 {
		term.Open().Printf("%s has no lesson. To read its brief and write it: kata practice %s\n", kata.Name, arg)
		return nil
	}
	next := whereCardsAre(kata) + "\nTo step through it: kata trace " + arg + " --reference\n" +
		"To write it: kata practice " + arg
	return read(ctx, doc, next, func(session practice.Session) error { return session.FinishLesson(kata) })
}

func learnPrimer(ctx context.Context) error {
	if _, err := grader.Resolve(lesson.PrimerName); err == nil || errors.Is(err, grader.ErrBadKata) {
		warnf("%s is the primer, so here the name does not mean your private kata; give that one's path, or rename it",
			lesson.PrimerName)
	}
	doc, err := lesson.Primer()
	if err != nil {
		return err
	}
	return read(ctx, doc, "\nFor the first kata's lesson: kata learn "+grader.Katas()[0].Name,
		practice.Session.FinishPrimer)
}

// read shows a lesson. If its end is reached in a terminal, it records that with finish, and says what is next.
func read(ctx context.Context, doc lesson.Document, next string, finish func(practice.Session) error) error {
	session, err := openSessionAnywhere()
	if err != nil {
		return err
	}
	out := term.Open()
	if !out.Interactive {
		out.Markdown("# " + doc.Title)
		out.Sections(doc)
		return nil
	}
	var finished bool
	var recordErr error
	err = term.Lesson(ctx, doc, func() {
		if finished = true; session.InWorkspace() {
			recordErr = finish(session)
		}
	})
	switch {
	case err != nil || recordErr != nil:
		return errors.Join(err, recordErr)
	case !finished:
		out.Printf("You left before the end, so the lesson is not marked finished.\n")
	case !session.InWorkspace():
		out.Printf("Lesson finished, but not recorded outside a workspace. To make one: kata init DIR\n")
	default:
		out.Printf("Lesson finished.%s\n", next)
	}
	return nil
}

func whereCardsAre(kata grader.Kata) string {
	switch {
	case kata.Cards() == "":
		return ""
	case kata.Private(): // it may be known only by its path
		return " Its cards are now in kata review " + term.Arg(kata)
	}
	return " Its cards are now in kata review."
}
