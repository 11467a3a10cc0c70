package term

import (
	"time"

	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/coach"
	"example.com/inflight/internal/teaching"
)

// statsSchema is the version of the JSON form.
const statsSchema = 1

type statsJSON struct {
	Schema   int           `json:"schema"`
	Total    coach.Tally   `json:"total"`
	Weeks    []weekJSON    `json:"weeks"`
	Katas    []timesJSON   `json:"katas"`
	Mistakes []mistakeJSON `json:"mistakes"`
	Next     Advice        `json:"next"`
}

type weekJSON struct {
	Start string `json:"start"`
	coach.Tally
}

type timesJSON struct {
	Name               string `json:"name"`
	PassSeconds        []int  `json:"pass_seconds"`
	BestSeconds        *int   `json:"best_seconds"`
	UnaidedBestSeconds *int   `json:"unaided_best_seconds"`
}

type mistakeJSON struct {
	Kind         teaching.Mistake `json:"kind"`
	Name         string           `json:"name"`
	Habit        string           `json:"habit"`
	Rounds       int              `json:"rounds"`
	RecentRounds int              `json:"recent_rounds"`
	Katas        []placeJSON      `json:"katas"`
	// Each of these is nil if there is nothing of its sort.
	Lesson *pageJSON     `json:"lesson"`
	Cards  *materialJSON `json:"cards"`
	Hunts  *materialJSON `json:"hunts"`
}

type placeJSON struct {
	Name   string   `json:"name"`
	Rules  []string `json:"rules"`
	Rounds int      `json:"rounds"`
}

type pageJSON struct {
	Command string `json:"command"`
	Page    int    `json:"page"`
	Title   string `json:"title"`
}

type materialJSON struct {
	Command string `json:"command"`
	Count   int    `json:"count"`
}

// StatsJSON prints stats for a script.
func (c Console) StatsJSON(stats practice.Stats) error {
	all := statsJSON{
		Schema: statsSchema, Total: stats.Total, Next: Advise(stats.Overview),
		Weeks: []weekJSON{}, Katas: []timesJSON{}, Mistakes: []mistakeJSON{},
	}
	for _, week := range stats.Weeks {
		all.Weeks = append(all.Weeks, weekJSON{week.Start.Format(time.DateOnly), week.Tally})
	}
	for _, record := range stats.Learner {
		times := timesJSON{
			Name: record.Kata.Arg(), BestSeconds: secondsOrNil(record.Progress.Best()),
			UnaidedBestSeconds: secondsOrNil(record.Progress.UnaidedBest()),
		}
		for _, took := range record.Times() {
			times.PassSeconds = append(times.PassSeconds, int(took/time.Second))
		}
		if len(times.PassSeconds) > 0 {
			all.Katas = append(all.Katas, times)
		}
	}
	for _, spot := range stats.Spots {
		all.Mistakes = append(all.Mistakes, describeSpot(spot))
	}
	return c.json(all)
}

func describeSpot(spot practice.TreatedSpot) mistakeJSON {
	kind := coach.KindOf(spot.Mistake)
	m := mistakeJSON{
		Kind: spot.Mistake, Name: kind.Name, Habit: kind.Habit, Rounds: spot.Rounds, RecentRounds: spot.Recent,
	}
	for _, place := range spot.Places {
		m.Katas = append(m.Katas, placeJSON{place.Kata.Arg(), place.Rules, place.Rounds})
	}
	if page := spot.Lesson; page != nil {
		m.Lesson = &pageJSON{lessonCommand(*page), page.Number, page.Title}
	}
	if len(spot.Cards) > 0 {
		m.Cards = &materialJSON{cardsCommand(spot), len(spot.Cards)}
	}
	if len(spot.Hunts) > 0 {
		m.Hunts = &materialJSON{huntsCommand(spot), len(spot.Hunts)}
	}
	return m
}
