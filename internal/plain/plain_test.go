package plain

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestLineAndText(t *testing.T) {
	for _, c := range []struct{ name, in, line, text string }{
		{"ordinary", `zoë 世界 👩‍💻 C:\go 'a' �`, `zoë 世界 👩‍💻 C:\go 'a' �`, `zoë 世界 👩‍💻 C:\go 'a' �`},
		{"escape sequences", "\x1b[2J\x1b]0;title\a", `\x1b[2J\x1b]0;title\a`, `\x1b[2J\x1b]0;title\a`},
		{"C1 and DEL", "\u009b31m\x7f\x00", `\u009b31m\x7f\x00`, `\u009b31m\x7f\x00`},
		{"bidi and separators", "a\u202eb\u2066\u2028", `a\u202eb\u2066\u2028`, `a\u202eb\u2066\u2028`},
		{"invalid UTF-8", "a\xff\x9b\xe2\x82", `a\xff\x9b\xe2\x82`, `a\xff\x9b\xe2\x82`},
		{"line ends", "a\r\nb\n\tc\rd", `a\r\nb\n\tc\rd`, "a\nb\n    c\\rd"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.line, Line(c.in))
			assert.Equal(t, c.text, Text(c.in))
		})
	}
}

func TestEveryByteAndControlComesOutPrintable(t *testing.T) {
	var all strings.Builder
	for b := range 256 {
		all.WriteByte(byte(b))
	}
	for r := range rune(0x3000) {
		all.WriteRune(r)
	}
	line := Line(all.String())
	assert.True(t, utf8.ValidString(line))
	isControl := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	assert.False(t, strings.ContainsFunc(line, isControl))
	assert.Equal(t, line, Line(line), "text may pass through twice")
}
