// Package words helps a suite to word a violation.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
)

// Count words a number of things whose plural takes an s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Ordinal words 1 as 1st, 2 as 2nd, and so on.
func Ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

// Error words an error, which may be a solution's own and of any length.
func Error(err error) string { return fmt.Sprintf("the error %.40q", fmt.Sprint(err)) }

// Table lines rows up in columns, for a Fault's Details.
func Table(rows [][]string) []string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // a Builder takes any write
	var lines []string
	for line := range strings.Lines(text.String()) {
		lines = append(lines, strings.TrimRight(line, " \n"))
	}
	return lines
}
