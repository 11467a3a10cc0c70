package timeline

import "time"

// Interleaving shows one run as a table, with a column for each goroutine. It
// pictures what a Timeline cannot: the order of things within one instant.
type Interleaving struct {
	// Goroutines names the columns, by role or by where each was started.
	Goroutines []string `json:"goroutines"`
	Rows       []Row    `json:"rows"`
}

// Row is one thing that a goroutine did. Rows are in the order in which they happened.
type Row struct {
	Goroutine int           `json:"goroutine"` // its column, from 0
	At        time.Duration `json:"at"`
	Kind      RowKind       `json:"kind"`
	// File, Line and Code give the solution's line, if the row has one. Code has no indentation.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Code string `json:"code,omitempty"`
	// Text is the row in words. A row of kind Ran has none.
	Text string `json:"text,omitempty"`
	// Broke marks the row at which the rule was broken.
	Broke bool `json:"broke,omitempty"`
}

// RowKind says what a Row stands for.
type RowKind string

// The kinds of row.
const (
	Ran      RowKind = "ran"      // it ran the line
	Paused   RowKind = "paused"   // it was pre-empted, just before the line if there is one
	Chose    RowKind = "chose"    // a select had several cases ready, and took the one on this line
	Blocked  RowKind = "blocked"  // it began to wait on this line
	Happened RowKind = "happened" // an event of the scenario, such as "a starts"
	Printed  RowKind = "printed"  // the solution printed Text, which may span lines
	Folded   RowKind = "folded"   // rows of any goroutines were left out here; Text says how many
)
