// Package shell words commands so that they can be pasted into a POSIX shell.
package shell

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/inflight/internal/plain"
)

// Join makes one line of a command's arguments.
func Join(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = Quote(arg)
	}
	return strings.Join(words, " ")
}

// Path keeps a path from being read as a flag. A lone dash is standard input, and stays.
func Path(path string) string {
	if strings.HasPrefix(path, "-") && path != "-" {
		return "./" + path
	}
	return path
}

// Quote gives one argument as a word that is safe to print.
func Quote(word string) string {
	special := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_-./+:@", c)
	}
	switch {
	case word != "" && !strings.ContainsFunc(word, special):
		return word
	case plain.Line(word) == word:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	// The name cannot be printed as it is, and only $'...' can spell it out.
	var b strings.Builder
	for _, c := range []byte(word) {
		if c > unicode.MaxASCII || special(rune(c)) {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}
