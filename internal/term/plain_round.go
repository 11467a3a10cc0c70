package term

import (
	"context"
	"strings"
	"time"

	"example.com/inflight/grader/report"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/round"
)

// plainRound plays a round as lines of text, for when there is no terminal.
func plainRound(ctx context.Context, r *round.Round, material Material, out Console) round.Summary {
	if material.Hunt != nil {
		out.Notices([]string{huntBriefNote})
	}
	out.Markdown(material.Kata.Brief())
	out.Printf("\n")
	if material.Hunt != nil {
		out.Printf("This is a %s bug hunt: the file has one bug.\n", material.Hunt.Level)
	}
	out.Printf("Edit %s. Every save is graded. You have %s.\n", plain.Line(material.File), countdown(r.Left()))
	var before round.Status
	return r.Run(ctx, nil, func(now round.Status) {
		printChange(out, before, now)
		before = now
	})
}

func printChange(out Console, before, now round.Status) {
	say := func(text string) { out.Printf("[%s left] %s\n", countdown(now.Limit-now.Elapsed), text) }
	if now.Trouble != before.Trouble && now.Trouble != "" {
		say(plain.Line(now.Trouble))
	}
	if now.BusyWith != before.BusyWith && now.BusyWith != "" {
		say(plain.Line(now.BusyWith))
	}
	left := now.Limit - now.Elapsed
	switch {
	case before.Phase == round.Running && now.Phase != round.Running:
		say("Time is up. What is on disk now decides.")
	case before.Limit > 0 && now.Elapsed != before.Elapsed && now.Phase == round.Running && left%time.Minute == 0:
		say("The clock is running.")
	}
	if now.Result == before.Result || !isNews(before, now) {
		return
	}
	out.Printf("\n")
	if now.Result.Verdict == report.Error {
		say("The grader could not judge this save. That is no attempt, and it will try again.")
	} else {
		attempt := attemptText(now)
		say(strings.ToUpper(attempt[:1]) + attempt[1:] + ": " + string(now.Result.Verdict))
	}
	// A score ranks candidates. A round is passed or not, and a hunt's code is not even the learner's.
	result := *now.Result
	result.Scoring = nil
	// A closed pipe ends the process, and nothing else can go wrong that a round should stop for.
	_ = report.New(result).Write(out, report.Text, out.Style())
}
