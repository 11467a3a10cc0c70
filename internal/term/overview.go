package term

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/practice/lesson"
	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
)

// Advice is a suggestion as a command, and the reason for it.
type Advice struct {
	Command string `json:"command"`
	Reason  string `json:"reason"`
}

func (a Advice) String() string { return "Next: " + a.Command + "  (" + a.Reason + ")" }

// Advise turns an overview's suggestion into a command.
func Advise(o overview.Overview) Advice {
	switch next := o.Next; next.Action {
	case overview.MakeWorkspace:
		return Advice{"kata init DIR", "make a workspace to practise in"}
	case overview.Primer:
		return Advice{"kata learn " + lesson.PrimerName, "new to goroutines? If not: kata practice"}
	case overview.Review:
		return Advice{"kata review", english.Count(o.CardsDue, "card") + " due"}
	case overview.Learn:
		return Advice{"kata learn " + Arg(next.Kata), "read its lesson, then write it"}
	default:
		advice := Advice{"kata practice " + Arg(next.Kata), reasonForRound(next)}
		if next.Fresh {
			advice.Command += " --fresh"
		}
		return advice
	}
}

func reasonForRound(next overview.Suggestion) string {
	switch next.Action {
	case overview.Resume:
		return "resume your round"
	case overview.Write:
		return "write what you have read"
	case overview.Retry:
		return "you have tried it, and not yet passed"
	case overview.Drill:
		return fmt.Sprintf("%s, here and in %s", coach.KindOf(next.Spot.Mistake).Name,
			english.Count(len(next.Spot.Places)-1, "other kata"))
	case overview.Recall:
		return "it is due to be written from memory"
	case overview.Improve:
		return "all are passed; this was your slowest"
	}
	return "the first kata that you have not passed"
}

// WhyThisRound says why the next round was chosen, and what else was worth doing.
func WhyThisRound(o overview.Overview) []string {
	why := []string{"Chose " + o.NextRound.Kata.Name + ": " + reasonForRound(o.NextRound) + "."}
	switch o.Next.Action {
	case overview.Primer:
		why = append(why, "New to goroutines? Read the primer first: kata learn "+lesson.PrimerName)
	case overview.Learn:
		why = append(why, "To read its lesson first: "+Advise(o).Command)
	case overview.Review:
		why = append(why, "Afterwards, "+Advise(o).Reason+": kata review")
	}
	return why
}

// Overview prints the katas by topic, one to a line, with as many missed rules as fit, and then what to do next.
func (c Console) Overview(o overview.Overview) {
	nameWidth := 0
	for _, e := range o.Katas {
		nameWidth = max(nameWidth, len(Arg(e.Kata)))
	}
	lead := func(level, name, minutes, state, best, unaided, due string) string {
		return fmt.Sprintf("  %-7s  %-*s %3s  %-7s %5s %7s %4s  ",
			level, nameWidth, name, minutes, state, best, unaided, due)
	}
	c.Printf("%s\n", faint(lead("level", "kata", "min", "state", "best", "unaided", "due")+"most missed"))
	for _, topic := range o.ByTopic() {
		c.Printf("%s\n", bold(plain.Line(cmp.Or(topic.Name, "your own katas"))))
		for _, e := range topic.Katas {
			due := "-"
			if e.CardsDue > 0 {
				due = strconv.Itoa(e.CardsDue)
			}
			line := lead(string(e.Kata.Teaching().Level), Arg(e.Kata), strconv.Itoa(int(e.Kata.Time.Minutes())),
				string(e.Progress.State()), clockOrDash(e.Progress.Best()), clockOrDash(e.Progress.UnaidedBest()), due)
			c.Printf("%s\n", strings.TrimRight(line+missedRules(e.Progress.Misses(), c.Width-len(line)), " "))
		}
	}
	c.Printf("\n")
	c.Say(Advise(o).String())
}

func clockOrDash(d time.Duration, ok bool) string {
	if !ok {
		return "-"
	}
	return clockText(d)
}

// missedRules counts the rules that do not fit. It always names the first, however little room there is.
func missedRules(misses []progress.Miss, room int) string {
	var items []string
	for _, miss := range misses {
		item := plain.Line(miss.Rule)
		if miss.Rounds > 1 {
			item += fmt.Sprintf(" (%d)", miss.Rounds)
		}
		items = append(items, item)
	}
	text := strings.Join(items, ", ")
	for shown := len(items) - 1; shown > 0 && len(text) > room; shown-- {
		text = fmt.Sprintf("%s +%d", strings.Join(items[:shown], ", "), len(items)-shown)
		if len(text+" more") <= room {
			return text + " more"
		}
	}
	return text
}
