package term

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/plain"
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
	switch kata := o.Next.Kata; o.Next.Action {
	case overview.Resume:
		return Advice{"kata practice " + Arg(kata), "resume your round"}
	case overview.Review:
		return Advice{"kata review", english.Count(o.CardsDue, "card") + " due"}
	case overview.Write:
		return Advice{"kata practice " + Arg(kata), "write what you have read"}
	case overview.Learn:
		return Advice{"kata learn " + Arg(kata), "the first kata that you have not passed"}
	case overview.Begin:
		return Advice{"kata practice " + Arg(kata), "the first kata that you have not passed"}
	case overview.Retry:
		return Advice{"kata practice " + Arg(kata), "try it again"}
	case overview.Improve:
		return Advice{"kata practice " + Arg(kata) + " --fresh", "all are passed; this was your slowest"}
	}
	return Advice{"kata init DIR", "make a workspace to practise in"}
}

// Overview prints the katas one to a line, with as many missed rules as fit, and then what to do next.
func (c Console) Overview(o overview.Overview) {
	nameWidth := 0
	for _, e := range o.Katas {
		nameWidth = max(nameWidth, len(Arg(e.Kata)))
	}
	lead := func(order, name, minutes, state, best, due string) string {
		return fmt.Sprintf("%2s  %-*s  %3s  %-7s  %5s  %3s  ", order, nameWidth, name, minutes, state, best, due)
	}
	c.Printf("%smost missed\n", lead("#", "kata", "min", "state", "best", "due"))
	for i, e := range o.Katas {
		minutes, best, due := strconv.Itoa(int(e.Kata.Time.Minutes())), "-", "-"
		if fastest, ok := e.Progress.Best(); ok {
			best = clockText(fastest)
		}
		if e.CardsDue > 0 {
			due = strconv.Itoa(e.CardsDue)
		}
		line := lead(strconv.Itoa(i+1), Arg(e.Kata), minutes, string(e.Progress.State()), best, due)
		c.Printf("%s\n", strings.TrimRight(line+missedRules(e.Progress.Misses(), c.Width-len(line)), " "))
	}
	c.Printf("\n%s\n", Advise(o))
}

// missedRules always names the first rule, however little room there is.
func missedRules(misses []progress.Miss, room int) string {
	var text string
	for _, miss := range misses {
		item := plain.Line(miss.Rule)
		if miss.Rounds > 1 {
			item += fmt.Sprintf(" (%d)", miss.Rounds)
		}
		if text != "" {
			if item = ", " + item; len(text+item) > room {
				break
			}
		}
		text += item
	}
	return text
}
