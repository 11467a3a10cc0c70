package term

import (
	"encoding/json"
	"time"

	"example.com/inflight/internal/practice/overview"
	"example.com/inflight/internal/practice/progress"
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
}

// OverviewJSON prints an overview for a script.
func (c Console) OverviewJSON(o overview.Overview) error {
	all := overviewJSON{Schema: overviewSchema, CardsDue: o.CardsDue, Next: Advise(o)}
	for i, e := range o.Katas {
		entry := entryJSON{
			Order: i + 1, Name: e.Kata.Arg(), Title: e.Kata.Title, Minutes: int(e.Kata.Time.Minutes()),
			State: e.Progress.State(), LessonFinished: e.Progress.Learned, Rounds: len(e.Progress.Rounds),
			Resumable: e.Resumable(), CardsDue: e.CardsDue, MostMissed: e.Progress.Misses(),
		}
		if best, ok := e.Progress.Best(); ok {
			entry.BestSeconds = new(int(best / time.Second))
		}
		all.Katas = append(all.Katas, entry)
	}
	encoder := json.NewEncoder(c)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}
