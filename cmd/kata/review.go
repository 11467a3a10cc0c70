package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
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
			katas, err := katasToReview(args)
			if err != nil {
				return err
			}
			session, err := openSession()
			if err != nil {
				return err
			}
			return runReview(cmd.Context(), session, katas)
		},
	}
}

func katasToReview(args []string) ([]grader.Kata, error) {
	if len(args) == 0 {
		return availableKatas(), nil
	}
	kata, err := resolveKata(args[0])
	if err != nil {
		return nil, err
	}
	cards, err := lesson.Cards(kata)
	if err == nil && len(cards) == 0 {
		term.Open().Printf("%s has no cards.\n", kata.Name)
		return nil, exitOK
	}
	return []grader.Kata{kata}, err
}

func runReview(ctx context.Context, session practice.Session, katas []grader.Kata) error {
	cards, err := session.Cards(katas, time.Local)
	if err != nil {
		return err
	}
	warnOf(cards.Faults)
	out, due := term.Open(), cards.DueAt(time.Now())
	switch {
	case len(cards.Deck) == 0:
		out.NoCardsYet(katas[0])
		return nil
	case len(due) == 0:
		out.NextDue(cards.Deck, time.Now())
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
	if cards, err = session.Cards(katas, time.Local); len(cards.Deck) > 0 {
		out.NextDue(cards.Deck, time.Now())
	}
	return err
}
