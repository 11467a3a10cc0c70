package term

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/inflight/internal/english"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/coach"
)

// The text form shows only the latest weeks and times, and the first weak spots in full. JSON has them all.
const shownWeeks, shownTimes, shownSpots = 8, 6, 3

// Stats prints progress over time, the mistakes that are repeated, and what to do next.
func (c Console) Stats(stats practice.Stats) {
	if stats.Total == (coach.Tally{}) {
		c.Printf("There is nothing to count yet: no round, hunt or review is recorded.\n")
	} else {
		c.Printf("You have solved %d of %s.\n\n", stats.Total.Solved, english.Count(len(stats.Katas), "kata"))
		c.weeks(stats)
		c.times(stats.Learner)
		c.weakSpots(stats)
	}
	c.Printf("\n")
	c.Say(Advise(stats.Overview).String())
}

func (c Console) weeks(stats practice.Stats) {
	c.Printf("%s\n", bold("week of     solved   rounds  in time  unaided   hunts  spotted  fixed   cards"))
	row := func(label string, t coach.Tally) {
		c.Printf("%-10s %7d %8d %8d %8d %7d %8d %6d %7d\n",
			label, t.Solved, t.Rounds, t.InTime, t.Unaided, t.Hunts, t.HuntsSpotted, t.HuntsFixed, t.Cards)
	}
	earlier := max(len(stats.Weeks)-shownWeeks, 0)
	if earlier > 0 {
		c.Printf("%s\n", faint("… "+english.Count(earlier, "earlier week")))
	}
	for _, week := range stats.Weeks[earlier:] {
		row(week.Start.Format(time.DateOnly), week.Tally)
	}
	if len(stats.Weeks) != 1 {
		row("in all", stats.Total)
	}
}

func (c Console) times(learner coach.Learner) {
	list := figureList{width: c.Width}
	for _, record := range learner {
		var times []string
		for _, took := range record.Times() {
			times = append(times, clockText(took))
		}
		if len(times) > shownTimes {
			times = append([]string{times[0], "…"}, times[len(times)-shownTimes+2:]...)
		}
		if len(times) > 0 {
			list.row(record.Kata.Name, strings.Join(times, " → ")+"  (of "+clockText(record.Kata.Time)+")")
		}
	}
	if list.Len() > 0 {
		c.Printf("\n%s\n%s", bold("Times to pass from the stub"), list.String())
	}
}

func (c Console) weakSpots(stats practice.Stats) {
	c.Printf("\n%s\n", bold("Mistakes that you repeat"))
	if len(stats.Spots) == 0 {
		c.Printf("None so far: no kind of mistake has come up in two rounds.\n")
	}
	var others []string
	for i, spot := range stats.Spots {
		kind := coach.KindOf(spot.Mistake)
		if i >= shownSpots {
			others = append(others, fmt.Sprintf("%s (%s)", kind.Name, english.Count(spot.Rounds, "round")))
			continue
		}
		c.Printf("%s: %s of %s, %s\n", yellow(kind.Name), english.Count(spot.Rounds, "round"),
			english.Count(len(spot.Places), "kata"), lately(spot.Recent, stats.Total.Rounds))
		c.Printf("%s", treatment(spot, c.Width))
	}
	if len(others) > 0 {
		c.Say("Also: " + strings.Join(others, ", ") + ".")
	}
}

func lately(recent, rounds int) string {
	count := strconv.Itoa(recent)
	if recent == 0 {
		count = "none"
	}
	return fmt.Sprintf("%s of your last %d", count, min(rounds, coach.RecentRounds))
}

func treatment(spot practice.TreatedSpot, width int) string {
	list := figureList{width: width}
	var places []string
	for _, place := range spot.Places {
		places = append(places, place.Kata.Name+" ("+strings.Join(place.Rules, ", ")+")")
	}
	list.row("where", strings.Join(places, ", "))
	list.row("the habit", coach.KindOf(spot.Mistake).Habit)
	if page := spot.Lesson; page != nil {
		list.row("lesson", fmt.Sprintf("%s  (page %d, %s)", lessonCommand(*page), page.Number, page.Title))
	}
	if len(spot.Cards) > 0 {
		list.row(english.Count(len(spot.Cards), "card"), cardsCommand(spot))
	}
	if len(spot.Hunts) > 0 {
		list.row(english.Count(len(spot.Hunts), "hunt"), huntsCommand(spot))
	}
	return list.String()
}

func lessonCommand(page coach.Page) string { return "kata learn " + Arg(page.Kata) }

func cardsCommand(spot practice.TreatedSpot) string {
	return "kata review --mistake " + string(spot.Mistake)
}

func huntsCommand(spot practice.TreatedSpot) string {
	return "kata hunt --mistake " + string(spot.Mistake)
}
