package markdown

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

// highlight colours Go source, which may be a fragment, and changes none of its characters.
func highlight(source string) string {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, scanner.ScanComments)
	var b strings.Builder
	done := 0
	for pos, kind, text := tokens.Scan(); kind != token.EOF; pos, kind, text = tokens.Scan() {
		if style, ok := styleOf(kind, text); ok {
			start := file.Offset(pos)
			b.WriteString(source[done:start] + paint(style, text))
			done = start + len(text)
		}
	}
	return b.String() + source[done:]
}

// predeclared holds the names that are not keywords, but read as if they were.
var predeclared = strings.Fields(`true false nil iota any error bool string byte rune int int8 int16 int32 int64
	uint uint8 uint16 uint32 uint64 uintptr float32 float64`)

func styleOf(kind token.Token, text string) (lipgloss.Style, bool) {
	switch kind {
	case token.COMMENT:
		return commentStyle, true
	case token.STRING, token.CHAR:
		return stringStyle, true
	case token.INT, token.FLOAT, token.IMAG:
		return numberStyle, true
	}
	return keywordStyle, kind.IsKeyword() || slices.Contains(predeclared, text)
}
