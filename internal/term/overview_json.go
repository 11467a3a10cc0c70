package term

import (
	"encoding/json"
	"time"

	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
	"example.com/inflight/internal/teaching"
)

// overviewSchema is the version of the JSON form.
const overviewSchema = 1

type overviewJSON struct {
	Schema   int         `json:"schema"`
	Katas    []entryJSON `json:"katas"`
	CardsDue int         `json:"cards_due"`
	Next     Advice      `json:"next"`
}

type entryJSON struct {
	Order          int            `json:"order"`
	Name           string         `json:"name"`
	Title          string         `json:"title"`
	Minutes        int            `json:"minutes"`
	State          progress.State `json:"state"`
	LessonFinished bool           `json:"lesson_finished"`
	Rounds         int            `json:"rounds"`
	Resumable      bool           `json:"resumable"`
	// BestSeconds is nil until a round begun from the stub is passed in time.
	BestSeconds *int            `json:"best_seconds"`
	CardsDue    int             `json:"cards_due"`
	MostMissed  []progress.Miss `json:"most_missed"`
	// Topic and Level are empty for a private kata that gives none.
	Topic string         `json:"topic"`
	Level teaching.Level `json:"level"`
	// UnaidedBestSeconds leaves out the rounds with a hint or a pause too.
	UnaidedBestSeconds *int `json:"unaided_best_seconds"`
}

// OverviewJSON prints an overview for a script.
func (c Console) OverviewJSON(o overview.Overview) error {
	all := overviewJSON{Schema: overviewSchema, CardsDue: o.CardsDue, Next: Advise(o)}
	for i, e := range o.Katas {
		notes := e.Kata.Teaching()
		entry := entryJSON{
			Order: i + 1, Name: e.Kata.Arg(), Title: e.Kata.Title, Minutes: int(e.Kata.Time.Minutes()),
			State: e.Progress.State(), LessonFinished: e.Progress.Learned, Rounds: len(e.Progress.Rounds),
			Resumable: e.Resumable(), CardsDue: e.CardsDue, MostMissed: e.Progress.Misses(),
			Topic: notes.Topic, Level: notes.Level,
			BestSeconds: secondsOrNil(e.Progress.Best()), UnaidedBestSeconds: secondsOrNil(e.Progress.UnaidedBest()),
		}
		all.Katas = append(all.Katas, entry)
	}
	return c.json(all)
}

func secondsOrNil(d time.Duration, ok bool) *int {
	if !ok {
		return nil
	}
	return new(int(d / time.Second))
}

func (c Console) json(value any) error {
	encoder := json.NewEncoder(c)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
