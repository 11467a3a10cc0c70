package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/term"
)

func reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review [KATA]",
		Short: "Answer the cards that are due",
		Long: `Ask the cards that are due, on the SM-2 spaced-repetition schedule. A kata's
cards join when you finish its lesson or pass a round. Its last card starts a
round.

Without a terminal it prints the due cards with their answers, and records
nothing.`,
		Example: `  kata review
  kata review pool   only this kata's cards`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeKataThen(cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			katas := grader.Katas()
			if len(args) > 0 {
				kata, err := grader.Lookup(args[0])
				if err != nil {
					return usageError{err}
				}
				katas = []grader.Kata{kata}
			}
			session, err := openSession()
			if err != nil {
				return err
			}
			return runReview(cmd.Context(), session, katas)
		},
	}
}

func runReview(ctx context.Context, session practice.Session, katas []grader.Kata) error {
	deck, err := session.Deck(katas, time.Local)
	if err != nil {
		return err
	}
	out, due := term.Open(), deck.DueAt(time.Now())
	switch {
	case len(deck) == 0:
		out.Printf("No cards yet: they join when you finish a lesson or pass a round.\nTo begin: kata learn %s\n",
			term.Arg(katas[0]))
		return nil
	case len(due) == 0:
		out.NextDue(deck, time.Now())
		return nil
	case !out.Interactive:
		out.Cards(due)
		return nil
	}

	sitting := session.Review(due)
	toWrite, err := term.Review(ctx, sitting)
	out.Printf("Reviewed %s.\n", english.Count(sitting.Rated(), "card"))
	if err != nil {
		return err
	}
	if toWrite != nil {
		return playRound(ctx, session, *toWrite, practice.Request{Code: practice.FromMemory})
	}
	if deck, err = session.Deck(katas, time.Local); len(deck) > 0 {
		out.NextDue(deck, time.Now())
	}
	return err
}
