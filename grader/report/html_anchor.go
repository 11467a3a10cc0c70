package report

import (
	"cmp"
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"unicode"
)

// anchor is an element's id, such as inbox/ann.go:limit. It is made of names, never of
// positions, so that a link still works in the report of a batch that has changed.
type anchor string

// within names a part of what a names.
func (a anchor) within(name string) anchor { return a + ":" + spell(name) }

// section names a fixed part of what a names. The empty name before it keeps it apart from every rule and file.
func (a anchor) section(name string) anchor { return a.within("").within(name) }

// Link is the address of the element. Without its type, the template would take a colon for the end of a scheme.
func (a anchor) Link() template.URL { return template.URL("#" + a) }

// spell writes a name in characters that survive being pasted into a message.
func spell(name string) anchor {
	var b strings.Builder
	for _, c := range name {
		switch {
		case unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("._-/", c):
			b.WriteRune(c)
		case c == ' ':
			b.WriteByte('+')
		default:
			fmt.Fprintf(&b, "~%x~", c)
		}
	}
	return anchor(b.String())
}

func anchorOf(submission string) anchor {
	return spell(cmp.Or(strings.TrimRight(submission, `/\`), "/"))
}

// anchorSet counts the uses of each submission's anchor, as one path may be graded twice.
type anchorSet map[anchor]int

func (s anchorSet) claim(submission string) anchor {
	a := anchorOf(submission)
	if s[a]++; s[a] > 1 {
		return a + "=" + anchor(strconv.Itoa(s[a]))
	}
	return a
}
