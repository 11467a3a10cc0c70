package main

import (
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/inflight/grader"
	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/review"
	"example.com/inflight/internal/teaching"
	"example.com/inflight/internal/term"
)

func reviewCommand() *cobra.Command {
	var mistake teaching.Mistake
	cmd := &cobra.Command{
		Use:   "review [KATA]",
		Short: "Answer the cards that are due",
		Long: `Ask the cards that are due, on the SM-2 spaced-repetition schedule. A kata's
cards join when you finish its lesson or pass a round. Its last card starts a
round.

Without a terminal it prints the due cards with their answers, and records
nothing.`,
		Example: `  kata review
  kata review pool             only this kata's cards
  kata review --mistake leak   the cards on a weak spot from kata stats`,
	}
	choiceFlag(cmd, &mistake, "mistake", "ask the cards on this `KIND` of mistake, due or not", teaching.Mistakes)
	return forAnyKata(cmd, func(cmd *cobra.Command, named *grader.Kata) error {
		if named != nil {
			if cards, err := lesson.Cards(*named); err != nil {
				return err
			} else if len(cards) == 0 {
				term.Open().Printf("%s has no cards.\n", named.Name)
				return nil
			}
		}
		session, err := openSession()
		if err != nil {
			return err
		}
		if mistake != "" {
			return reviewMistake(cmd.Context(), session, namedOrAll(named), mistake)
		}
		return reviewDue(cmd.Context(), session, named)
	})
}

func reviewDue(ctx context.Context, session practice.Session, named *grader.Kata) error {
	katas := namedOrAll(named)
	cards, err := session.Cards(katas, time.Local)
	if err != nil {
		return err
	}
	warnOf(cards.Faults)
	out, scope := term.Open(), ""
	if named != nil {
		scope = " of " + named.Name
	}
	switch due := cards.DueAt(time.Now()); {
	case len(cards.Deck) == 0:
		out.NoCardsYet(scope, katas[0])
	case len(due) == 0:
		out.NextDue(scope, cards.Deck, time.Now())
	case !out.Interactive:
		out.Cards(due)
		out.Printf("%s due. To rate them, run kata review in a terminal.\n", english.Count(len(due), "card"))
	default:
		if toWrite, err := askCards(ctx, session, due); err != nil {
			return err
		} else if toWrite != nil {
			return playRound(ctx, session, *toWrite, practice.Request{Code: practice.FromMemory})
		}
		if cards, err = session.Cards(katas, time.Local); err != nil {
			return err
		}
		out.NextDue(scope, cards.Deck, time.Now())
	}
	if named != nil {
		mentionOtherCards(session, *named)
	}
	return nil
}

// mentionOtherCards is a courtesy, so other katas' faults go unmentioned.
func mentionOtherCards(session practice.Session, reviewed grader.Kata) {
	others, _ := grader.Available()
	others = slices.DeleteFunc(others, func(kata grader.Kata) bool { return kata.ID() == reviewed.ID() })
	cards, _ := session.Cards(others, time.Local)
	if due := len(cards.DueAt(time.Now())); due > 0 {
		term.Open().Printf("Other katas have %s due: kata review\n", english.Count(due, "card"))
	}
}

func reviewMistake(ctx context.Context, session practice.Session, katas []grader.Kata, mistake teaching.Mistake) error {
	learner, err := session.Learner(katas)
	if err != nil {
		return err
	}
	switch out, deck := term.Open(), learner.CardsOn(mistake); {
	case len(deck) == 0:
		out.Printf("No kata that you have begun has a card on %s. Try: kata hunt --mistake %[1]s\n", mistake)
	case !out.Interactive:
		out.Cards(deck)
	default:
		_, err = askCards(ctx, session, deck)
	}
	return err
}

func askCards(ctx context.Context, session practice.Session, deck review.Deck) (toWrite *grader.Kata, err error) {
	sitting := session.Review(deck)
	toWrite, err = term.Review(ctx, sitting)
	term.Open().Printf("Reviewed %s.\n", english.Count(sitting.Rated(), "card"))
	return toWrite, err
}
