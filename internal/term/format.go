package term

import (
	"fmt"
	"time"

	"example.com/inflight/grader"
	"example.com/inflight/internal/shell"
)

// Arg names a kata in a command for the learner to type.
func Arg(kata grader.Kata) string { return shell.Quote(kata.Arg()) }

// clockText gives a duration in whole minutes and seconds, such as 7:05.
func clockText(d time.Duration) string {
	seconds := max(d, 0) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// countdown rounds up, so 0:00 means that no time is left.
func countdown(left time.Duration) string { return clockText(left + time.Second - 1) }
