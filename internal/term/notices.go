package term

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/inflight/grader"
	"example.com/inflight/internal/plain"
	"example.com/inflight/internal/practice"
	"example.com/inflight/internal/practice/round"
	"example.com/inflight/internal/practice/workspace"
)

// Notices says how a round began.
func Notices(kata grader.Kata, opening practice.Opening) []string {
	var notices []string
	switch {
	case opening.Resumed:
		left := countdown(opening.Round.Left())
		notices = []string{"Resuming your round with " + left + " left. To start again instead: --fresh"}
	case opening.KeptCode:
		notices = []string{
			"Starting from your present code, so this round sets no personal best.",
			"For a fresh stub: kata practice " + Arg(kata) + " --fresh",
		}
	case opening.Old.SavedTo != "":
		notices = append([]string{"Starting from a fresh stub."}, OldCode(opening.Old)...)
	}
	if opening.Replaced {
		notices = append(notices, "This new round replaces your unfinished one.")
	}
	return notices
}

// HuntNotices says how a hunt began.
func HuntNotices(opening practice.Opening) []string {
	var notices []string
	if opening.Resumed {
		notices = append(notices, "Resuming your hunt with "+countdown(opening.Round.Left())+" left.")
	}
	if opening.Replaced {
		notices = append(notices, "This new hunt replaces your unfinished one.")
	}
	if opening.Old.SavedTo != "" {
		notices = append(notices, "Your last hunt's code is in "+opening.Old.SavedTo)
	}
	return notices
}

// MockNotices gives the rules of a mock interview whose solution is in file.
func MockNotices(kata grader.Kata, file string) []string {
	return []string{
		fmt.Sprintf("A mock interview on %s: no hints, no pause, %d gradings, then questions.",
			kata.Name, round.MockGradings),
		"Run the example test as often as you like: go test -race in " + filepath.Dir(file),
	}
}

// OldCode says where the learner's code was copied to, and names each file besides the solution that is affected.
func OldCode(old workspace.Replaced) []string {
	var lines []string
	if len(old.Removed) > 0 {
		lines = append(lines, "Removed "+strings.Join(old.Removed, ", ")+".")
	}
	if len(old.Restored) > 0 {
		lines = append(lines, "Restored "+strings.Join(old.Restored, ", ")+", which you had changed.")
	}
	return append(lines, "Your old code is in "+old.SavedTo)
}

// Notices prints notices, so that they are still there when a full screen has gone.
func (c Console) Notices(notices []string) {
	if len(notices) > 0 {
		c.Printf("%s\n\n", plain.Text(strings.Join(notices, "\n")))
	}
}
