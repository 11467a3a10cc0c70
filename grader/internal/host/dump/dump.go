// Package dump finds a submission's own lines in what the Go runtime prints: crashes and race reports.
package dump

import (
	"strconv"
	"strings"

	"example.com/inflight/grader/internal/wire"
)

// lines lists the submission's frames in a stack trace, innermost first.
func lines(frames string) []wire.Line {
	var found []wire.Line
	for text := range strings.Lines(frames) {
		place, ok := strings.CutPrefix(strings.TrimSpace(text), wire.SourceDir+"/")
		if !ok {
			continue
		}
		if line, _, ok := CutLine(place); ok {
			found = append(found, line)
		}
	}
	return found
}

// CutLine reads a position such as "0.go:12" from the start of text.
func CutLine(text string) (line wire.Line, rest string, ok bool) {
	file, afterFile := leadingNumber(text)
	digits, isGo := strings.CutPrefix(afterFile, ".go:")
	number, rest := leadingNumber(digits)
	if afterFile == text || !isGo || number < 1 {
		return wire.Line{}, text, false
	}
	return wire.Line{File: file, Line: number}, rest, true
}

func leadingNumber(text string) (n int, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	if err != nil {
		return 0, text
	}
	return n, rest
}
