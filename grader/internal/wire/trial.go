package wire

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// Trial is all that decides a run, beside the solution.
type Trial struct {
	Case     Case
	Schedule Schedule
	// Twice plays the run again and judges the second, for a failure that needs what an earlier use left behind.
	Twice bool `json:",omitempty"`
}

// Case names a scenario, so that any child can make it again.
type Case struct {
	Source Source
	// Index is its place among the named scenarios, or the seed of a generated one.
	Index int `json:",omitempty"`
	Other int `json:",omitempty"` // the named scenario that overlaps it
	// Shrinks picks, step by step, among each scenario's smaller ones.
	Shrinks []int `json:",omitempty"`
}

// Shrunk is the case of the nth smaller scenario.
func (c Case) Shrunk(n int) Case {
	c.Shrinks = append(slices.Clone(c.Shrinks), n)
	return c
}

// Checksum tells one scenario's description from another's.
func Checksum(description string) uint16 { return uint16(crc32.ChecksumIEEE([]byte(description))) }

// Source says where a scenario comes from.
type Source int

// The sources of scenarios.
const (
	Named Source = iota
	Pair
	Generated
	Teaching
)

// Schedule makes every choice of a run.
// A goroutine runs until it blocks, and Order picks the next, but for the deviations.
type Schedule struct {
	Order      Order       `json:",omitempty"`
	Deviations []Deviation `json:",omitempty"`
	// Odds, unless 0, also deviates at one choice in so many, at random, up to Most times.
	Odds int `json:",omitempty"`
	Most int `json:",omitempty"`
}

// Order ranks the goroutines that are ready, a select's ready cases and tied timers, and seeds map order.
// Any value but the plain ones is the seed of a random ranking.
type Order int

// The plain orders.
const (
	OldestFirst Order = iota
	NewestFirst       // which also takes a select's ready cases from the other end
	TimersFirst       // as OldestFirst, but what a timer starts, such as a cancellation, goes before the rest
	PlainOrders
)

// Deviation is one departure from the Order. It is tied to a place in the
// code, not to a step of the run, so that it survives a smaller scenario or an edit elsewhere.
type Deviation struct {
	Site
	Nth  int // which of the choices made there, from 0, or Always
	Pick int // LongPause or BriefPause; for a select, how many ready cases to move on by
}

// The picks that pre-empt a goroutine.
const (
	LongPause  = 1 // until no other can run
	BriefPause = 2 // until the next one blocks or ends
)

// Always is the Nth of a deviation that is made every time.
const Always = -1

// Site is a place where the schedule has a choice.
type Site struct {
	Point  int // of the submission, or NoPoint
	Choice Choice
}

// NoPoint stands for the suite's own code, where a pause point is wanted.
const NoPoint = -1

// Choice is a kind of choice.
type Choice int

// The kinds of choice.
const (
	AtPoint    Choice = iota // pre-empt it at the point
	OnWaking                 // pre-empt it as it is about to start, or to go on from the point
	SelectCase               // take another of the ready cases
	Choices
)

// Effect is what the code after a pause point can do that other goroutines could notice.
type Effect int

// The effects.
const (
	Local    Effect = iota // nothing but touch memory, which the race detector watches
	Shared                 // anything
	Channel                // send, receive or select, and nothing more
	Releases               // unlock a mutex, which is no different for being done later
)

// Encode appends the trial in a few bytes.
func (t Trial) Encode(data []byte) []byte {
	put := func(numbers ...int) {
		for _, n := range numbers {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	twice := 0
	if t.Twice {
		twice = 1
	}
	c, s := t.Case, t.Schedule
	put(int(c.Source)<<1|twice, c.Index, c.Other, len(c.Shrinks))
	put(c.Shrinks...)
	put(int(s.Order), s.Odds, s.Most, len(s.Deviations))
	for _, d := range s.Deviations {
		put(d.Point, d.Nth, d.Pick*int(Choices)+int(d.Choice))
	}
	return data
}

// DecodeTrial undoes Encode, and returns the bytes that follow.
func DecodeTrial(data []byte) (t Trial, rest []byte, ok bool) {
	ok = true
	get := func(least int) int {
		n, size := binary.Varint(data)
		if size <= 0 || n < int64(least) {
			ok = false
			return 0
		}
		data = data[size:]
		return int(n)
	}
	source := get(0)
	t.Twice, t.Case = source&1 == 1, Case{Source: Source(source >> 1), Index: get(0), Other: get(0)}
	for n := get(0); n > 0 && ok; n-- {
		t.Case.Shrinks = append(t.Case.Shrinks, get(0))
	}
	t.Schedule = Schedule{Order: Order(get(0)), Odds: get(0), Most: get(0)}
	for n := get(0); n > 0 && ok; n-- {
		point, nth, pick := get(NoPoint), get(Always), get(0)
		site := Site{Point: point, Choice: Choice(pick) % Choices}
		t.Schedule.Deviations = append(t.Schedule.Deviations,
			Deviation{Site: site, Nth: nth, Pick: pick / int(Choices)})
	}
	return t, data, ok && t.Case.Source <= Teaching
}
