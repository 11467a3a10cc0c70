package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/term"
)

func learnCommand() *cobra.Command {
	return forKata(&cobra.Command{
		Use:   "learn KATA",
		Short: "Read a kata's lesson",
		Long: `Page through a kata's lesson. Answers stay hidden until you press a. Reaching
the end marks the lesson finished, and its cards join kata review.

Piped, it prints the whole lesson with its answers, and marks nothing.`,
		Example: `  kata learn pool
  kata learn pool | less`,
	}, 0, func(cmd *cobra.Command, kata grader.Kata, _ []string) error {
		doc, err := lesson.Load(kata)
		if err != nil {
			return err
		}
		out := term.Open()
		if len(doc.Sections) == 0 {
			out.Printf("%s has no lesson. To read its brief and write it: kata practice %s\n",
				kata.Name, term.Arg(kata))
			return nil
		}
		session, err := openSessionAnywhere()
		if err != nil {
			return err
		}
		if out.Interactive {
			return pageThrough(cmd.Context(), session, kata, doc)
		}
		out.Markdown("# " + doc.Title)
		for _, section := range doc.Sections {
			out.Printf("\n")
			out.Markdown("## " + section.Title + "\n\n" + section.Markdown())
		}
		return nil
	})
}

func pageThrough(ctx context.Context, session practice.Session, kata grader.Kata, doc lesson.Document) error {
	var finished bool
	var recordErr error
	err := term.Lesson(ctx, doc, func() {
		if finished = true; session.InWorkspace() {
			recordErr = session.FinishLesson(kata)
		}
	})
	switch out := term.Open(); {
	case err != nil || recordErr != nil:
		return errors.Join(err, recordErr)
	case !finished:
		out.Printf("You left before the end, so the lesson is not marked finished.\n")
	case !session.InWorkspace():
		out.Printf("Lesson finished, but not recorded outside a workspace. To make one: kata init DIR\n")
	default:
		out.Printf("Lesson finished.%s\n", whereCardsAre(kata))
		out.Printf("To step through it: kata trace %[1]s --reference\nTo write it: kata practice %[1]s\n",
			term.Arg(kata))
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
